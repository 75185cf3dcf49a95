import { type CorpusEntry, skipped } from "../entry.ts";
import { isBlank, type Line } from "../lines/lines.ts";

/** A tag alone on its line, as Europarl has between speeches. */
const MARKUP = /^<\/?[A-Za-z]+(\s[^<>]*)?>$/;

/** One sentence a line. */
export async function* readText(lines: AsyncIterable<Line>): AsyncGenerator<CorpusEntry> {
  for await (const line of lines) {
    if (line.fault) yield skipped(line.number, line.fault);
    else if (MARKUP.test(line.text.trim())) yield skipped(line.number, "markup, not a sentence");
    else if (!isBlank(line)) yield { kind: "sentence", line: line.number, text: line.text.trim() };
  }
}
