import { UserError } from "../base/errors.ts";
import { firstOf } from "../base/windows.ts";
import { hasWords } from "../text/words.ts";
import type { Corpus } from "./corpus.ts";
import { type CorpusEntry, type ReadOptions, skipped } from "./entry.ts";
import { clamsColumns, readClams } from "./formats/clams.ts";
import { readConllu } from "./formats/conllu.ts";
import { recognize } from "./formats/formats.ts";
import { chooseAnnotator, readM2 } from "./formats/m2.ts";
import { readText } from "./formats/text.ts";
import { LanguageSample, settleLanguage } from "./language-check.ts";
import { type KnownFile, plainLayout, withTerms } from "./lines/line-file.ts";
import { SAMPLE_SIZE } from "./lines/text-file.ts";
import { openTwoFiles } from "./lines/two-files.ts";
import { ChoiceNeeded } from "./reading-error.ts";
import { FIRST_ROWS, type Layout, type Reading, type Role, Tally } from "./reading.ts";
import { areAlike } from "./table/cells.ts";
import { studyColumns } from "./table/study-columns.ts";
import { readStudyTable } from "./table/study-table.ts";
import { openTable } from "./table/table.ts";

interface Entries {
  entries(): AsyncGenerator<CorpusEntry>;
  layout(): Layout;
}

const PAIR: Role[] = ["clean", "noisy"];

/**
 * Opens a corpus in any of our formats. With `corrected`, `file` is learners' text and that file its corrections, line
 * for line. It reads all once, so a bad file fails here.
 */
export async function readCorpus(
  file: KnownFile,
  options: ReadOptions = {},
  corrected?: KnownFile,
): Promise<Omit<Corpus, "sha256">> {
  const { name } = file;
  const second = corrected ?? file.corrections;
  const { entries, layout } = await (second ? fromTwoFiles(file, second, options) : fromFile(file, options));
  const [tally, sample] = [new Tally(), new LanguageSample()];
  const firstEntries: string[][] = [];
  for await (const entry of entries()) {
    tally.add(entry.line, entry.kind === "skipped" ? entry.reason : undefined);
    if (entry.kind === "skipped") continue;
    const texts = entry.kind === "pair" ? [entry.clean, entry.noisy] : [entry.text];
    sample.add(entry.line, texts[0]);
    if (firstEntries.length < FIRST_ROWS) firstEntries.push(texts);
  }
  if (tally.read === 0) throw new UserError(`${name} has no usable sentence.${tally.cause()}`);

  const evidence = { name, language: file.language, lines: sample.lines };
  const { doubtful, languages } = await settleLanguage(evidence, options, "source");
  const found = withTerms(layout(), file);
  const firstRows = found.offered.length > 0 ? found.firstRows : firstEntries;
  const reading: Reading = {
    ...found,
    ...tally,
    firstRows,
    unit: firstEntries[0].length > 1 ? "pair" : "sentence",
    doubtful,
  };
  const { columns, anyLanguage } = options;
  const readWith = {
    ...(columns && { columns }),
    ...(corrected && { corrected: corrected.name }),
    ...(anyLanguage && { anyLanguage }),
  };
  return { name, count: tally.read, reading, languages, readWith, entries };
}

async function fromFile(input: KnownFile, options: ReadOptions): Promise<Entries> {
  const { name } = input;
  const found = await recognize(input, input.format ?? options.format ?? (options.columns && "table"), options.columns);
  if (found.format === "table") {
    const table = await openTable(found.grid, { ...options, trustLooks: true });
    if (found.unsure) {
      const choice = { offered: table.offered, firstRows: table.firstRows, roles: PAIR };
      throw new ChoiceNeeded(`${name} could be plain sentences or a table. Choose which.`, choice, ["columns", "text"]);
    }
    const clams = options.columns ? null : clamsColumns(table);
    if (clams) {
      const notes = ["each sentence marked False is noisy, and the True one before it clean"];
      return {
        entries: () => readClams(table, clams),
        layout: () => withNotes({ ...table.layout({}), format: "CLAMS" }, notes),
      };
    }
    const columns = studyColumns(table, options);
    return { entries: () => readStudyTable(table, columns, options.types), layout: () => table.layout(columns) };
  }

  const { file, format } = found;
  if (file.sample.length === 0) throw new UserError(`${name} is empty.`);
  if (options.columns)
    throw new UserError(`${name} is read as ${plainLayout(file, format).format}, which has no columns to choose.`);
  if (format !== "m2") {
    const read = { text: readText, conllu: readConllu }[format];
    return { entries: () => read(file.lines(), options), layout: () => plainLayout(file, format) };
  }
  const { annotator, notes } = await chooseAnnotator(file, options.annotator);
  const layout = (): Layout => withNotes(plainLayout(file, format), notes);
  return { entries: () => readM2(file.lines(), annotator, options.language), layout };
}

const withNotes = (layout: Layout, notes: string[]): Layout => ({ ...layout, notes: [...notes, ...layout.notes] });

async function fromTwoFiles(learners: KnownFile, corrected: KnownFile, options: ReadOptions): Promise<Entries> {
  // The terms are told once, for the whole corpus.
  const { layout, rows } = await openTwoFiles([{ ...learners, terms: undefined }, corrected], PAIR, {
    ...options,
    columns: options.columns ?? ["2", "1"],
  });
  async function* entries(): AsyncGenerator<CorpusEntry> {
    for await (const [first, second] of rows()) {
      const [line, clean, noisy, fault] = [
        first.number,
        first.text.trim(),
        second.text.trim(),
        first.fault ?? second.fault,
      ];
      if (fault) yield skipped(line, fault);
      else if (hasWords(clean) && hasWords(noisy)) yield { kind: "pair", line, clean, noisy };
      else if (hasWords(clean + noisy)) yield skipped(line, `no ${hasWords(clean) ? "noisy" : "clean"} sentence`);
    }
  }
  const pairs = (await firstOf(entries(), SAMPLE_SIZE)).filter((entry) => entry.kind === "pair");
  if (4 * pairs.filter(({ clean, noisy }) => areAlike(clean, noisy)).length < pairs.length) {
    throw new UserError(
      `The lines of ${layout.name} are not versions of the same sentences, so one does not correct the other.`,
    );
  }
  return { entries, layout: () => layout };
}
