import { UserError } from "../base/errors.ts";
import { languageName } from "../base/format.ts";
import { DEFAULT_LANGUAGE } from "../text/languages.ts";
import { hasWords } from "../text/words.ts";
import type { CorpusFormat, SentenceEntry } from "./entry.ts";
import { FORMAT_TITLES, recognize } from "./formats/formats.ts";
import {
  checkLanguage,
  judgeLanguage,
  type LanguageEvidence,
  type LanguageOptions,
  LanguageSample,
} from "./language-check.ts";
import type { InputFile } from "./lines/bytes.ts";
import type { KnownFile } from "./lines/line-file.ts";
import { MAX_LINE_LENGTH } from "./lines/lines.ts";
import { openTwoFiles } from "./lines/two-files.ts";
import { ChoiceNeeded } from "./reading-error.ts";
import { type Doubt, type Layout, type Reading, Tally } from "./reading.ts";
import { pairColumns, SIDES } from "./table/pair-columns.ts";
import { isFilled, writtenRow } from "./table/rows.ts";
import { delimitedGrid, openTable, rowFault } from "./table/table.ts";

export type PairFile = InputFile;

/** A sentence and its translation, each exactly as it came, with any spaces around it. */
export interface ParallelPair {
  /** From 1. */
  line: number;
  source: string;
  target: string;
  /** A treebank's tags and tree for the source. */
  gold?: Pick<SentenceEntry, "tags" | "heads">;
  /** Why it cannot be used: a phrase to follow "line 12: ". It is still given, so that it keeps its place. */
  fault?: string;
}

/** A pair with the rest of its row. One of two files has no more. */
export interface PairRow extends ParallelPair {
  written?: string;
  cells?: string[];
}

/** What it takes to write some of a corpus's rows as they came. */
export interface RowForm {
  heading?: string;
  /** A name for each of a row's cells. */
  columns: string[];
}

export interface ParallelCorpus {
  name: string;
  /** Those with a fault included. */
  count: number;
  /** Reads from the start at every call. */
  pairs(): AsyncGenerator<ParallelPair>;
}

export interface OpenedPairs extends ParallelCorpus {
  reading: Reading;
  form: RowForm;
  /** As `pairs`. */
  rows(): AsyncGenerator<PairRow>;
}

export interface PairOptions extends LanguageOptions {
  /** The source's column and the target's, by name or by number from 1. For two files, `["2", "1"]` swaps them. */
  columns?: string[];
  /** With "text", two files are read as plain lines whatever they look like. */
  format?: CorpusFormat;
  /** The code of the source's language. Left out, English. */
  source?: string;
  /** The code of the target's language. Left out, it may be any. */
  target?: string;
  /** Takes the pairs that are known to be misaligned like any others, as a filter must. */
  unchecked?: boolean;
}

interface Sides {
  rows(): AsyncGenerator<PairRow>;
  form: RowForm;
  layout(): Layout;
  /** By side, without their lines. */
  evidence: Omit<LanguageEvidence, "lines">[];
}

/** Opens a table of pairs, or two files that match line for line. It reads all once, so a bad file fails here. */
export async function openPairs(first: KnownFile, second?: KnownFile, options: PairOptions = {}): Promise<OpenedPairs> {
  const sides = await (second ? fromFiles(first, second, options) : fromTable(first, options));
  async function* rows(): AsyncGenerator<PairRow> {
    for await (const { fault: given, ...row } of sides.rows()) {
      const fault = given ?? faultOf(row);
      yield { ...row, ...(fault && { fault }) };
    }
  }
  async function* pairs(): AsyncGenerator<ParallelPair> {
    for await (const { line, source, target, gold, fault } of rows()) {
      yield { line, source, target, ...(gold && { gold }), ...(fault && { fault }) };
    }
  }
  const tally = new Tally();
  const samples = [new LanguageSample(), new LanguageSample()];
  for await (const { line, source, target, fault } of pairs()) {
    tally.add(line, fault);
    if (!fault) [source, target].forEach((text, side) => samples[side].add(line, text));
  }
  const layout = sides.layout();
  const { name } = layout;
  if (tally.read === 0) throw new UserError(`There is no usable pair in ${name}.${tally.cause()}`);
  const evidence = sides.evidence.map((known, side) => ({ ...known, lines: samples[side].lines }));
  const doubtful = options.anyLanguage ? [] : await checkSides(evidence, layout, options);
  const reading: Reading = { ...layout, ...tally, unit: "pair", doubtful };
  return { name, count: tally.read + tally.skipped, pairs, rows, form: sides.form, reading };
}

async function checkSides(
  [first, second]: LanguageEvidence[],
  { name, offered, firstRows }: Layout,
  { source = DEFAULT_LANGUAGE, target }: PairOptions,
): Promise<Doubt[]> {
  const { other, doubtful } = await judgeLanguage(first, source);
  if (!other) return [...doubtful, ...(await checkLanguage(second, target, "side"))];
  if ((await judgeLanguage(second, source)).other) return checkLanguage(first, source, "side");
  const language = languageName(source);
  throw new ChoiceNeeded(
    `In ${name}, the second side is the ${language} one. Give the ${language} side first.`,
    { offered, firstRows, roles: SIDES },
    ["columns", "anyLanguage"],
  );
}

function faultOf({ source, target }: ParallelPair): string | undefined {
  if (Math.max(source.length, target.length) > MAX_LINE_LENGTH) {
    return `longer than ${MAX_LINE_LENGTH.toLocaleString("en")} characters`;
  }
  const [noSource, noTarget] = [!hasWords(source), !hasWords(target)];
  if (noSource && noTarget) return "both sides are empty";
  return noSource || noTarget ? `the ${noSource ? "source" : "target"} is empty` : undefined;
}

async function fromFiles(first: KnownFile, second: KnownFile, options: PairOptions): Promise<Sides> {
  const asReference = !options.unchecked;
  const { files, layout, rows } = await openTwoFiles([first, second], SIDES, { ...options, asReference });
  async function* pairs(): AsyncGenerator<ParallelPair> {
    for await (const [{ number, text, gold, fault }, target] of rows()) {
      yield { line: number, source: text, target: target.text, ...(gold && { gold }), fault: fault ?? target.fault };
    }
  }
  const evidence = files.map(({ name, language }) => ({ name, language }));
  return { rows: pairs, form: { columns: [...SIDES] }, layout: () => layout, evidence };
}

/** A row with no text at all is not a pair. */
async function fromTable(file: KnownFile, options: PairOptions): Promise<Sides> {
  const { name } = file;
  const found = await recognize(file, file.format, options.columns);
  if (found.format !== "table") {
    if (found.file.sample.length === 0) throw new UserError(`${name} is empty.`);
    if (found.format !== "text") {
      throw new UserError(`${name} is in the ${FORMAT_TITLES[found.format]} format, and has no translations in it.`);
    }
  }
  const table = await openTable(found.format === "table" ? found.grid : await delimitedGrid(found.file), options);
  const columns = pairColumns(table, options);
  async function* rows(): AsyncGenerator<PairRow> {
    for await (const row of table.rows()) {
      if (!isFilled(row)) continue;
      const { line, cells } = row;
      const [source, target] = [columns.source!, columns.target!].map((column) => cells[column] ?? "");
      yield { line, source, target, cells, written: writtenRow(row), fault: rowFault(row, table, table.width) };
    }
  }
  const roleOf = (column: number): string | undefined => SIDES.find((side) => columns[side] === column);
  const names = table.header ?? table.offered.map((number, column) => roleOf(column) ?? `column ${number}`);
  return {
    rows,
    form: { heading: table.heading, columns: names },
    layout: () => table.layout(columns),
    evidence: SIDES.map((side) => ({ name: `The ${side} in ${name}` })),
  };
}
