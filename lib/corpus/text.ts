import { skipped, type CorpusEntry } from "./entry.ts";
import { isBlank, type Line } from "./lines.ts";

/** One sentence a line. */
export async function* readText(lines: AsyncIterable<Line>): AsyncGenerator<CorpusEntry> {
  for await (const line of lines) {
    if (line.fault) yield skipped(line.number, line.fault);
    else if (!isBlank(line)) yield { kind: "sentence", line: line.number, text: line.text.trim() };
  }
}
