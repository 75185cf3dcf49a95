import { UserError } from "../errors.ts";
import { readLines, type Line } from "./lines.ts";
import type { PairFile, ParallelPair } from "./pairs.ts";
import { sampleOf } from "./read.ts";
import { isQuoted } from "./table-layout.ts";
import { readRows, type Dialect, type Row } from "./table-rows.ts";

/** A header may have this many rows of title above it. */
const MAX_TITLE_ROWS = 3;
const SOURCE = /^(source|src|english|eng?)(sentence|text)?$/;
const TARGET = /^(target|tgt|trg|translation|reference|ref|french|fra?)(sentence|text)?$/;

interface Layout {
  dialect: Dialect;
  columns: number[];
  width: number;
  /** 0 without a header. */
  headerLine: number;
}

/** Pairs from a TSV, or from a CSV with a header. A row with no text at all is not a pair. */
export async function* readPairTable(file: PairFile): AsyncGenerator<ParallelPair> {
  const { dialect, columns, width, headerLine } = await layoutOf(file);
  for await (const { line, cells, fault } of readRows(readLines(file.bytes(), file.name), dialect)) {
    if (line <= headerLine) continue;
    const [source, target] = columns.map((column) => cells[column] ?? "");
    const tooWide = cells.length > width ? `${cells.length} columns, not ${width}` : undefined;
    yield { line, source, target, fault: fault ?? tooWide };
  }
}

async function layoutOf({ name, bytes }: PairFile): Promise<Layout> {
  const sample = await sampleOf(bytes(), name);
  if (sample.length === 0) throw new UserError(`${name} is empty.`);

  for (const delimiter of ["\t", ",", ";"]) {
    const dialect = { delimiter, quoted: isQuoted(sample, delimiter) };
    for (const { line, cells } of (await rowsOf(sample, dialect)).slice(0, MAX_TITLE_ROWS + 1)) {
      const names = cells.map((cell) => cell.toLowerCase().replace(/\P{L}/gu, ""));
      const columns = [SOURCE, TARGET].map((pattern) => names.findIndex((column) => pattern.test(column)));
      if (!columns.includes(-1)) return { dialect, columns, width: cells.length, headerLine: line };
    }
  }
  return layoutWithoutHeader(sample, name);
}

/** Mined corpora often have a column of scores or ids, so the pair is the two columns that are not numbers. */
async function layoutWithoutHeader(sample: Line[], name: string): Promise<Layout> {
  const dialect = { delimiter: "\t", quoted: isQuoted(sample, "\t") };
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
