import { seededRandom } from "../base/random.ts";
import type { Difference } from "../text/align.ts";
import type { Language } from "../text/languages.ts";
import { splitWords } from "../text/words.ts";

/** The paper keeps this share of the training set from the fine-tuning, for the probes. */
const PROBE_SHARE = 0.3;

/** An error word: its index among the words, and its code points `[start, end)` in the noisy sentence. A missing word has none. */
export interface ErrorPosition {
  word: number;
  start: number;
  end: number;
  original: string;
  replacement: string;
}

/** Like an error, the side of the split depends on the seed and the sentence's number alone. */
export function trainingPartOf(ordinal: number, seed: number): "finetune" | "probe" {
  return seededRandom(seed, "part", ordinal)() < PROBE_SHARE ? "probe" : "finetune";
}

export function positionsOf(text: string, errors: readonly Difference[], language: Language): ErrorPosition[] {
  const words = splitWords(text, language);
  // Python indexes a string by code point.
  const points = (units: number): number => [...text.slice(0, units)].length;
  return errors.map(({ kind, span: { noisyWord: word }, cleanText, noisyText }) => ({
    word,
    start: points(words[word].start),
    end: points(kind === "missing" ? words[word].start : words[word].end),
    original: cleanText,
    replacement: noisyText,
  }));
}
