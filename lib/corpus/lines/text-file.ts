import { firstOf } from "../../base/windows.ts";
import { type Layout, noteOn } from "../reading.ts";
import type { InputFile } from "./bytes.ts";
import { newFacts } from "./decode.ts";
import { isBlank, type Line, MAX_LINE_LENGTH, readLines } from "./lines.ts";

/** How many lines or rows tell a file's format and a table's layout. */
export const SAMPLE_SIZE = 100;

export interface TextFile extends InputFile {
  /** The first lines that are not blank. */
  sample: Line[];
  /** Reads from the start at every call. */
  lines(limit?: number): AsyncGenerator<Line>;
  /** What the latest reading has met. */
  facts(): Pick<Layout, "encoding" | "notes">;
}

export async function openText({ name, bytes }: InputFile): Promise<TextFile> {
  let latest = newFacts();
  const lines = (limit = MAX_LINE_LENGTH): AsyncGenerator<Line> =>
    readLines(bytes(), name, limit, (latest = newFacts()));
  const sample = await firstOf(lines(), SAMPLE_SIZE, (line) => !isBlank(line));
  const facts: TextFile["facts"] = () => ({
    encoding: latest.encoding,
    notes: noteOn(latest.strayReturns, "carriage return", "inside a line read as a space"),
  });
  return { name, bytes, sample, lines, facts };
}
