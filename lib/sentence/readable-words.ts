import type { Analysis, ErrorAnalysis } from "./analysis.ts";

// Where the reading of an analysed error can be moved to. All are places in the noisy sentence, from 0.

function sharedWords({ words, cleanWords }: Analysis): number[] {
  return words.flatMap(({ text, cleanWord }, word) =>
    cleanWord !== null && cleanWords[cleanWord].text === text ? word : [],
  );
}

/** The word at which an error is read until the reading is moved. */
export function ownWord(analysis: Analysis, { kind, span, word, after }: ErrorAnalysis): number {
  if (!after) return word;
  if (kind === "replaced" || kind === "moved") return span.noisyEnd - 1;
  const shared = sharedWords(analysis);
  return shared[shared.indexOf(word) - after] ?? span.noisyEnd;
}

/** By a request's `after`: the error's own word, and then each later one that both sentences share. */
export function readableWords(analysis: Analysis, error: ErrorAnalysis): number[] {
  const own = ownWord(analysis, error);
  return [own, ...sharedWords(analysis).filter((word) => word > own)];
}
