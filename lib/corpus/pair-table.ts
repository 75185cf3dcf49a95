import { UserError } from "../errors.ts";
import type { Language } from "../text/languages.ts";
import { readLines, type Line } from "./lines.ts";
import type { PairFile, ParallelPair } from "./pairs.ts";
import { sampleOf } from "./read.ts";

import { readRows, type Dialect, type Row } from "./table-rows.ts";

/** A header may have this many rows of title above it. */
const MAX_TITLE_ROWS = 3;
const SOURCE_NAMES: Record<Language, RegExp> = {
  en: /^(source|src|english|eng?)(sentence|text)?$/,
  fr: /^(source|src|french|français|fra?)(sentence|text)?$/,
};
const TARGET = /^(target|tgt|trg|translation|reference|ref|english|eng?|french|fra?)(sentence|text)?$/;
const QUOTED_CELL = /^"([^"]|"")*"$/;

interface Layout {
  dialect: Dialect;
  columns: number[];
  width: number;
  /** 0 without a header. */
  headerLine: number;
}

/** Pairs from a TSV, or from a CSV with a header. A row with no text at all is not a pair. */
export async function* readPairTable(file: PairFile, language: Language): AsyncGenerator<ParallelPair> {
  const { dialect, columns, width, headerLine } = await layoutOf(file, language);
  for await (const { line, cells, fault } of readRows(readLines(file.bytes(), file.name), dialect)) {
    if (line <= headerLine) continue;
    const [source, target] = columns.map((column) => cells[column] ?? "");
    const tooWide = cells.length > width ? `${cells.length} columns, not ${width}` : undefined;
    yield { line, source, target, fault: fault ?? tooWide };
  }
}

/** A corpus's quotation marks are its sentences' own, unless they are just those that a spreadsheet adds. */
function hasSpreadsheetQuotes(sample: Line[]): boolean {
  const cells = sample.flatMap(({ text }) => text.split("\t").map((cell) => cell.trim())).filter(Boolean);
  const needsThem = (cell: string): boolean => QUOTED_CELL.test(cell) && /[",]/.test(cell.slice(1, -1));
  return cells.every((cell) => QUOTED_CELL.test(cell)) || cells.every((cell) => !cell.includes('"') || needsThem(cell));
}

/** The source's and the target's, or -1. Beside the source alone, any one word names the target, as "de" does. */
function columnsNamed(cells: string[], language: Language): number[] {
  const names = cells.map((cell) => cell.toLowerCase().replace(/\P{L}/gu, ""));
  const source = names.findIndex((name) => SOURCE_NAMES[language].test(name));
  const isTarget = (name: string, column: number): boolean =>
    column !== source && (TARGET.test(name) || (cells.length === 2 && /^\p{L}+$/u.test(cells[column])));
  return [source, names.findIndex(isTarget)];
}

async function layoutOf({ name, bytes }: PairFile, language: Language): Promise<Layout> {
  const sample = await sampleOf(bytes(), name);
  if (sample.length === 0) throw new UserError(`${name} is empty.`);

  for (const delimiter of ["\t", ",", ";"]) {
    const dialect = { delimiter, quoted: delimiter !== "\t" || hasSpreadsheetQuotes(sample) };
    for (const { line, cells } of (await rowsOf(sample, dialect)).slice(0, MAX_TITLE_ROWS + 1)) {
      const columns = columnsNamed(cells, language);
      if (!columns.includes(-1)) return { dialect, columns, width: cells.length, headerLine: line };
    }
  }
  return layoutWithoutHeader(sample, name);
}

/** Mined corpora often have a column of scores or ids, so the pair is the two columns that are not numbers. */
async function layoutWithoutHeader(sample: Line[], name: string): Promise<Layout> {
  const dialect = { delimiter: "\t", quoted: hasSpreadsheetQuotes(sample) };
  const rows = (await rowsOf(sample, dialect)).filter(({ cells }) => cells.length > 1);
  const width = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[rows.length >> 1] ?? 0;
  const isText = (cell = ""): boolean => cell !== "" && Number.isNaN(Number(cell));
  const columns = [...Array(width).keys()].filter((column) => rows.some(({ cells }) => isText(cells[column])));
  if (columns.length === 2 && 2 * rows.length >= sample.length) return { dialect, columns, width, headerLine: 0 };
  throw new UserError(
    `${name} is not two tab-separated columns of text. ` +
      'Give it a header that names "source" and "target", or give the two sides as two files.',
  );
}

async function rowsOf(sample: Line[], dialect: Dialect): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of readRows(sample, dialect)) rows.push(row);
  return rows;
}
