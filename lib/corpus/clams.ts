import { type CorpusEntry, skipped } from "./entry.ts";
import { isBlank, type Line } from "./lines.ts";

const ROW = /^\s*(true|false)\t\s*(\S[^\t]*)\s*$/i;

/** Sentences marked True, each followed by its versions marked False (Mueller et al. 2020). */
export function looksLikeClams(sample: Line[]): boolean {
  const marks = sample.flatMap(({ text }) => ROW.exec(text)?.[1].toLowerCase() ?? []);
  return marks.length > 0.8 * sample.length && marks.includes("true") && marks.includes("false");
}

export async function* readClams(lines: AsyncIterable<Line>): AsyncGenerator<CorpusEntry> {
  let clean: { line: number; text: string; used: boolean } | null = null;
  const unused = (): CorpusEntry[] => (clean && !clean.used ? [skipped(clean.line, "no False sentence after it")] : []);
  for await (const line of lines) {
    if (isBlank(line)) continue;
    const [, mark, text] = (!line.fault && ROW.exec(line.text)) || [];
    if (mark?.toLowerCase() === "false" && clean) {
      clean.used = true;
      yield { kind: "pair", line: line.number, clean: clean.text, noisy: text.trim(), type: "agreement" };
      continue;
    }
    yield* unused();
    clean = mark?.toLowerCase() === "true" ? { line: line.number, text: text.trim(), used: false } : null;
    if (clean) continue;
    yield skipped(
      line.number,
      line.fault ?? (mark ? "no True sentence before it" : "not True or False, a tab and a sentence"),
    );
  }
  yield* unused();
}
