import { openLines } from "../lib/corpus/node/aligned-lines.ts";

/** The first lines of a file or a public corpus. */
export async function firstLines(source: string, count: number): Promise<string[]> {
  const lines: string[] = [];
  for await (const { text } of (await openLines(source)).lines()) if (lines.push(text) === count) break;
  return lines;
}
