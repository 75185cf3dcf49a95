import { counted, languageName, quoted } from "../base/format.ts";
import type { SkippedEntry } from "./entry.ts";

/** What a column is used as. A study takes the first four, or `sentence` alone. A parallel corpus takes the last two. */
export type Role = "clean" | "noisy" | "type" | "control" | "sentence" | "source" | "target";

export const FIRST_ROWS = 5;

/** The start of a file, for someone who has to check or choose its columns. Two files are two columns. */
export interface Preview {
  /** Each column's name, or its number from 1 if it has none. The `columns` option takes these. Empty for plain lines. */
  offered: string[];
  /** With a cell for each of `offered`. Without those, a row is a sentence, or a clean and a noisy one. */
  firstRows: string[][];
}

/** Lines that seem to be in another language, but are too few to refuse the file for. */
export interface Doubt {
  /** The code of the language that was expected. */
  language: string;
  count: number;
  /** Of a long file, only lines spread through it are checked. */
  checked: number;
  firstLine: number;
}

/** How a file was understood, before its rows are counted. */
export interface Layout extends Preview {
  name: string;
  /** As people name it: "text", "TSV", "CSV", "Excel", "JSON Lines", "TMX", "CLAMS", "CoNLL-U" or "M2". */
  format: string;
  /** As in "UTF-8" or "Windows-1252". Null for a workbook. */
  encoding: string | null;
  /** Which of `offered` was used as what, in the order that the `columns` option takes. */
  columns: { role: Role; column: string }[];
  /** Phrases on whatever else was assumed, changed or passed over, such as "2 title rows passed over". */
  notes: string[];
}

/** What was read from a file. It is plain data, so it can leave a Worker and be stored. */
export interface Reading extends Layout {
  unit: "sentence" | "pair" | "line";
  read: number;
  skipped: number;
  firstSkipped: Pick<SkippedEntry, "line" | "reason"> | null;
  doubtful: Doubt[];
}

/** As in `Read a.csv (CSV, UTF-8): 5 pairs, 0 skipped; clean is “Corrected”, noisy is “Learner”.` */
export function readingLine(reading: Reading): string {
  const { name, format, encoding, unit, read, skipped, firstSkipped, columns, doubtful, notes } = reading;
  const cause = firstSkipped
    ? ` (${skipped > 1 ? "first, " : ""}line ${firstSkipped.line}: ${firstSkipped.reason})`
    : "";
  const parts = [
    `${counted(read, unit)}, ${skipped.toLocaleString("en")} skipped${cause}`,
    columns.map(({ role, column }) => `${role} is ${columnTitle(column)}`).join(", "),
    ...notes,
    ...doubtful.map(doubtPhrase),
  ];
  const kind = encoding ? `${format}, ${encoding}` : format;
  return `Read ${name} (${kind}): ${parts.filter(Boolean).join("; ")}.`.replace(/\p{Cc}/gu, " ");
}

/** One of `offered`, as a sentence names it. */
export function columnTitle(column: string): string {
  return /^\d+$/.test(column) ? `column ${column}` : quoted(column);
}

function doubtPhrase({ language, count, checked, firstLine }: Doubt): string {
  const share = `${count.toLocaleString("en")} of ${checked.toLocaleString("en")} checked`;
  return `${share} may not be ${languageName(language)} (${count > 1 ? "first, " : ""}line ${firstLine})`;
}

/** Counts what a first reading meets. */
export class Tally {
  read = 0;
  skipped = 0;
  firstSkipped: Reading["firstSkipped"] = null;

  add(line: number, fault?: string): void {
    if (fault === undefined) return void this.read++;
    this.skipped++;
    this.firstSkipped ??= { line, reason: fault };
  }

  /** A sentence to follow "nothing is usable", with its leading space. */
  cause(): string {
    return this.firstSkipped ? ` Line ${this.firstSkipped.line}: ${this.firstSkipped.reason}.` : "";
  }
}

/** A note such as "2 title rows passed over", or none if there is nothing to count. */
export function noteOn(count: number, noun: string, rest: string): string[] {
  return count > 0 ? [`${counted(count, noun)} ${rest}`] : [];
}
