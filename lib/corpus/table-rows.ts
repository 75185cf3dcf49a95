import Papa from "papaparse";
import type { Line } from "./lines.ts";

export interface Dialect {
  delimiter: string;
  /** False where a quotation mark is only ever part of a sentence, as in most TSV corpora. */
  quoted: boolean;
}

export interface Row {
  line: number;
  /** Trimmed, and without the empty ones at the end. */
  cells: string[];
  fault?: string;
}

/** A quotation mark that stays open for longer belongs to a sentence, and must not swallow the rest of the file. */
const MAX_ROW_LINES = 5;

/** The rows that hold anything. */
export async function* readRows(lines: AsyncIterable<Line> | Line[], dialect: Dialect): AsyncGenerator<Row> {
  const ahead: Line[] = [];
  function* takeRows(keep: number): Generator<Row> {
    while (ahead.length > keep) {
      const row = takeRow(ahead, dialect);
      if (row.fault || row.cells.length > 0) yield row;
    }
  }
  for await (const line of lines) {
    ahead.push(line);
    yield* takeRows(MAX_ROW_LINES - 1);
  }
  yield* takeRows(0);
}

/** Removes one row's lines from the front of `ahead`. */
function takeRow(ahead: Line[], { delimiter, quoted }: Dialect): Row {
  const [{ number, text, fault }] = ahead;
  const parsed = quoted && text.includes('"') ? parseQuoted(ahead, delimiter) : null;
  ahead.splice(0, parsed?.lineCount ?? 1);
  const cells = (parsed?.cells ?? text.split(delimiter)).map((cell) => cell.trim());
  return { line: number, cells: cells.slice(0, cells.findLastIndex(Boolean) + 1), fault };
}

/** Null if the quotation marks are not CSV's. A line break inside a cell becomes a space. */
function parseQuoted(lines: Line[], delimiter: string): { cells: string[]; lineCount: number } | null {
  const texts: string[] = [];
  for (const line of lines) {
    if (line.fault) break;
    texts.push(line.text.trimEnd());
    const { data, errors } = Papa.parse<string[]>(texts.join(" "), { delimiter, newline: "\n" });
    if (errors.length === 0) return { cells: data[0], lineCount: texts.length };
    if (errors.some((error) => error.code !== "MissingQuotes")) break;
  }
  return null;
}
