import { UserError } from "../../base/errors.ts";
import { counted } from "../../base/format.ts";
import { languageCode } from "../../text/language-code.ts";
import type { CorpusFormat, SentenceEntry } from "../entry.ts";
import { readConllu } from "../formats/conllu.ts";
import { FORMAT_TITLES, recognize } from "../formats/formats.ts";
import {
  checkLanguage,
  type CorpusLanguages,
  type LanguageOptions,
  LanguageSample,
  settleLanguage,
} from "../language-check.ts";
import { isWithin, type Stretch } from "../public.ts";
import { ReadingError } from "../reading-error.ts";
import { FIRST_ROWS, type Layout, type Reading, Tally } from "../reading.ts";
import { cellOf, endsSentence, mostly, textColumns } from "../table/cells.ts";
import { languageNamed } from "../table/column-names.ts";
import { choiceNeeded, listed, openTable, pickColumns, rowFault, type Table } from "../table/table.ts";
import type { InputFile } from "./bytes.ts";
import type { Line } from "./lines.ts";
import { openText, type TextFile } from "./text-file.ts";

/** A line of a treebank is a sentence, with its tags and its tree. */
export type GoldLine = Line & { gold?: Pick<SentenceEntry, "tags" | "heads"> };

/** A file whose lines go with another's by position, so blank ones count. A table's rows count from 1 below its header. */
export interface LineFile {
  name: string;
  /** Those with a fault included. */
  count: number;
  /** How many of the last lines are blank. */
  blankAtEnd: number;
  reading: Reading;
  languages: CorpusLanguages;
  /** Reads from the start at every call. A line that cannot be used has a `fault`, and keeps its place. */
  lines(): AsyncGenerator<GoldLine>;
}

export interface LineOptions extends LanguageOptions {
  /** Left out, it follows from the extension, or else from the content. */
  format?: CorpusFormat;
  /** For a table, its one column to read. Left out, its only column of text, or the one named for `language`. */
  columns?: string[];
  /** The code of the language that it should be in. Left out, it is not checked. */
  language?: string;
  /** Whether it is what the model reads, or what it translates into. Left out, what it reads. */
  side?: keyof CorpusLanguages;
  /** Refuses a table of several texts, because the file is one of two that go line for line. */
  oneOfTwo?: boolean;
  /** Gives a fault to the lines that are known to translate other sentences than theirs. */
  asReference?: boolean;
  /** The longest line, in characters. */
  limit?: number;
}

/** A file with what is known of it beforehand, as of a public corpus. */
export interface KnownFile extends InputFile {
  format?: CorpusFormat;
  language?: string;
  misaligned?: Stretch[];
  hasErrors?: boolean;
  /** What corrects it line for line, unless the user names another file. */
  corrections?: KnownFile;
  /** A note on what its licence forbids, which is given with whatever is read. */
  terms?: string;
}

/** Opens one sentence a line, a treebank, or one column of a table. It reads all once, so a bad file fails here. */
export async function openLineFile(file: KnownFile, options: LineOptions = {}): Promise<LineFile> {
  const { name, language } = file;
  if (options.asReference && file.hasErrors) {
    throw new UserError(`${name} is a corpus of errors. It translates no other corpus, and has no translation.`);
  }
  const { lines: all, layout } = await linesOf(file, options);
  const misaligned = options.asReference ? file.misaligned : undefined;
  async function* lines(): AsyncGenerator<GoldLine> {
    for await (const line of all()) {
      yield isWithin(line.number, misaligned) ? { ...line, fault: `misaligned in ${name} as it is published` } : line;
    }
  }
  const [tally, sample] = [new Tally(), new LanguageSample()];
  const firstLines: string[][] = [];
  let blankAtEnd = 0;
  for await (const { number, text, fault } of lines()) {
    tally.add(number, fault);
    if (!fault) sample.add(number, text);
    if (number <= FIRST_ROWS) firstLines.push([text]);
    blankAtEnd = text.trim() === "" && !fault ? blankAtEnd + 1 : 0;
  }
  const evidence = { name, language, lines: sample.lines };
  const { doubtful, languages } = await settleLanguage(evidence, options, options.side ?? "source");
  const found = withTerms(layout(), file);
  const firstRows = found.offered.length > 0 ? found.firstRows : firstLines;
  const reading: Reading = { ...found, ...tally, firstRows, unit: "line", doubtful };
  return { name, count: tally.read + tally.skipped, blankAtEnd, reading, languages, lines };
}

export function withTerms(layout: Layout, { terms }: KnownFile): Layout {
  return terms ? { ...layout, notes: [...layout.notes, terms] } : layout;
}

export function plainLayout(file: TextFile, format: keyof typeof FORMAT_TITLES): Layout {
  return { name: file.name, format: FORMAT_TITLES[format], offered: [], firstRows: [], columns: [], ...file.facts() };
}

async function linesOf(
  input: KnownFile,
  options: LineOptions,
): Promise<Pick<LineFile, "lines"> & { layout(): Layout }> {
  const asText = (file: TextFile): Awaited<ReturnType<typeof linesOf>> => ({
    lines: () => file.lines(options.limit),
    layout: () => plainLayout(file, "text"),
  });
  const found = await recognize(input, input.format ?? options.format ?? (options.columns && "table"), options.columns);
  if (found.format === "text") return asText(found.file);
  if (found.format === "conllu") {
    return { lines: () => treebankLines(found.file), layout: () => plainLayout(found.file, "conllu") };
  }
  if (found.format !== "table") {
    throw new UserError(`${input.name} is in the ${FORMAT_TITLES[found.format]} format, not one sentence a line.`);
  }
  if (found.unsure) return asText(await openText(input));

  const table = await openTable(found.grid, options);
  const sentence = await columnOf(table, options);
  async function* lines(): AsyncGenerator<Line> {
    let number = 0;
    for await (const row of table.rows()) {
      const fault = rowFault(row, table, table.width);
      yield { number: ++number, text: row.cells[sentence] ?? "", ...(fault && { fault }) };
    }
  }
  return { lines, layout: () => table.layout({ sentence }) };
}

async function* treebankLines(file: TextFile): AsyncGenerator<GoldLine> {
  let number = 0;
  for await (const entry of readConllu(file.lines(), {})) {
    number++;
    if (entry.kind === "sentence") yield { number, text: entry.text, gold: { tags: entry.tags, heads: entry.heads } };
    if (entry.kind === "skipped")
      yield { number, text: "", fault: `${entry.reason}, at line ${entry.line} of ${file.name}` };
  }
}

async function columnOf(table: Table, options: LineOptions): Promise<number> {
  const { name, header, sample, width } = table;
  const { columns, language, anyLanguage, oneOfTwo, side = "source" } = options;
  if (columns) return pickColumns(table, columns, ["sentence"], 1).sentence!;
  if (width === 1) return 0;
  const isBareCsv = !header && table.format === "CSV";
  const texts = textColumns(sample, width, isBareCsv ? width : 1);
  if (texts.length === 1) return texts[0];
  if (texts.length === 0) throw new UserError(`${name} has no column of sentences.`);
  if (isBareCsv && !texts.every((column) => mostly(sample, column, endsSentence))) {
    throw new ReadingError(`${name} is named as a table, but may hold one sentence a line.`, ["text"]);
  }
  const cause = `${name} is a table with text in ${listed(table, texts)}.`;
  if (oneOfTwo)
    throw new UserError(`${cause} Two tables are not two sides: give one table, or two files of one sentence a line.`);

  const inLanguage = texts.filter(
    (column) => language && languageNamed(header?.[column] ?? "") === languageCode(language),
  );
  if (inLanguage.length === 1) return inLanguage[0];
  const named = texts.map((column) => languageNamed(header?.[column] ?? ""));
  if (language && !anyLanguage && inLanguage.length === 0 && named.every(Boolean)) {
    const wanted = new Intl.DisplayNames("en", { type: "language" }).of(languageCode(language) ?? language);
    throw new UserError(
      `${cause} None of them is ${wanted}, which the model ${side === "source" ? "reads" : "writes"}.`,
    );
  }
  // No choice would help if every column is in the wrong language.
  const evidenceOf = (column: number): Parameters<typeof checkLanguage>[0] => ({
    name,
    lines: sample.map((row) => ({ line: row.line, text: cellOf(row, column) })),
  });
  const checks = await Promise.allSettled(
    texts.map((column) => checkLanguage(evidenceOf(column), anyLanguage ? undefined : language, side)),
  );
  if (checks.every((check) => check.status === "rejected")) throw checks[0].reason;
  throw choiceNeeded(table, ["sentence"], cause);
}

export function lengthOf({ name, count, blankAtEnd }: LineFile): string {
  return `${name} has ${counted(count, "line")}${blankAtEnd > 0 ? ` (${blankAtEnd} blank at the end)` : ""}`;
}

/** Files that go together line by line. Refuses them if their lengths differ by more than blank lines at the end. */
export function sideBySide(files: LineFile[]): { count: number; rows(): AsyncGenerator<GoldLine[]> } {
  const count = Math.min(...files.map((file) => file.count));
  if (files.some((file) => file.count - file.blankAtEnd > count)) {
    throw new UserError(`${files.map(lengthOf).join(", but ")}. They must match line for line, blank lines included.`);
  }
  async function* rows(): AsyncGenerator<GoldLine[]> {
    const readers = files.map((file) => file.lines());
    try {
      for (let row = 0; row < count; row++) {
        const lines = await Promise.all(readers.map((reader) => reader.next()));
        yield lines.map(({ done, value }, file) => {
          if (done) throw new UserError(`${files[file].name} changed while it was read.`);
          return value;
        });
      }
    } finally {
      await Promise.all(readers.map((reader) => reader.return(undefined)));
    }
  }
  return { count, rows };
}
