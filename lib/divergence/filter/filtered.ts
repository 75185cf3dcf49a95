import type { PairRow } from "../../corpus/pairs.ts";
import type { Reason } from "./verdict.ts";

// What a filter writes, on the command line and on the page.

const oneCell = (text: string): string => text.replace(/[\t\r\n]/g, " ");
const tsvLine = (cells: readonly string[]): string => `${cells.map(oneCell).join("\t")}\n`;

/** A table's row as it came, or the two sentences with a tab between them. */
export function keptLine({ written, source, target }: PairRow): string {
  return written === undefined ? tsvLine([source, target]) : `${written}\n`;
}

/** A line break in a table's cell would put two files out of step. */
export const sideLine = (text: string): string => `${text.replace(/\r\n?|\n/g, " ")}\n`;

export function droppedHeading(columns: readonly string[]): string {
  return tsvLine(["line", "score", "reason", ...columns]);
}

export function droppedLine(row: PairRow, score: number | null, reason: Reason): string {
  const { line, source, target, cells = [source, target] } = row;
  return tsvLine([String(line), score?.toFixed(4) ?? "", reason, ...cells]);
}
