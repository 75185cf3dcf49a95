import Papa from "papaparse";
import type { Line } from "../lines/lines.ts";

export interface Dialect {
  delimiter: string;
  /** False where a quotation mark is only ever part of a sentence, as in most TSV corpora. */
  quoted: boolean;
}

export interface Row {
  line: number;
  /** As they came, but without the blank ones at the end. */
  cells: string[];
  /** Its lines as they came, in a format that has lines. */
  written?: string;
  /** Whether a quoted cell made it of several lines. */
  joined?: boolean;
  fault?: string;
}

/** A quotation mark that stays open for longer belongs to a sentence, and must not swallow the rest of the file. */
const MAX_ROW_LINES = 100;
/** A cell of more lines than this must not be made of what look like rows. */
const FEW_LINES = 5;

export function rowOf(line: number, cells: string[]): Row {
  const oneLine = cells.map((cell) => cell.replace(/\r\n?|\n/g, " "));
  return { line, cells: oneLine.slice(0, oneLine.findLastIndex((cell) => cell.trim() !== "") + 1) };
}

/** A row of a workbook or a TMX file has no lines, and is written as one of a TSV. */
export function writtenRow({ written, cells }: Pick<Row, "written" | "cells">): string {
  return written ?? cells.map((cell) => cell.replaceAll("\t", " ")).join("\t");
}

export const isFilled = (row: Row): boolean => row.cells.length > 0 || row.fault !== undefined;

/** The rows of delimited text, blank ones too. */
export async function* readRows(lines: AsyncIterable<Line> | Line[], dialect: Dialect): AsyncGenerator<Row> {
  const ahead: Line[] = [];
  for await (const line of lines) if (ahead.push(line) === MAX_ROW_LINES) yield takeRow(ahead, dialect);
  while (ahead.length > 0) yield takeRow(ahead, dialect);
}

/** Removes one row's lines from the front of `ahead`. */
function takeRow(ahead: Line[], { delimiter, quoted }: Dialect): Row {
  const [{ number, text, fault }] = ahead;
  const parsed = quoted && text.includes('"') ? parseQuoted(ahead, delimiter) : null;
  const lines = ahead.splice(0, parsed?.lineCount ?? 1);
  const written = lines.map((line) => line.text).join("\n");
  return { ...rowOf(number, parsed?.cells ?? text.split(delimiter)), written, joined: lines.length > 1, fault };
}

/** Null if the quotation marks are not CSV's. A line break inside a cell becomes a space. */
function parseQuoted(lines: Line[], delimiter: string): { cells: string[]; lineCount: number } | null {
  const texts: string[] = [];
  for (const line of lines) {
    if (line.fault) break;
    texts.push(line.text);
    if (!line.text.includes('"')) continue;
    const text = texts.join(" ");
    const row = text.trimEnd().endsWith('"') ? text.trimEnd() : text;
    const { data, errors } = Papa.parse<string[]>(row, { delimiter, newline: "\n" });
    if (errors.length === 0) {
      const rowLike = texts.slice(1).filter((own) => own.split(delimiter).length >= data[0].length);
      const swallows = texts.length > FEW_LINES && 2 * rowLike.length >= texts.length;
      return swallows ? null : { cells: data[0], lineCount: texts.length };
    }
    if (errors.some((error) => error.code !== "MissingQuotes")) break;
  }
  return null;
}
