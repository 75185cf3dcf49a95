import { UserError } from "../base/errors.ts";
import type { NumberedEntry } from "../probes/examples.ts";
import { seededRandom } from "../base/random.ts";
import type { Sentence } from "../text/sentence.ts";
import { splitWords } from "../text/words.ts";
import type { ProbeType } from "./error-types.ts";
import { drawError } from "./inject.ts";
import type { Attempt } from "./morpheus/morpheus.ts";

/** The paper keeps this share of the training set from the fine-tuning, for the probes. */
const PROBE_SHARE = 0.3;

/** An error word: its index among the words, and its code points `[start, end)` in the noisy sentence. */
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

/** A noisy copy keeps every line, so a sentence that MORPHEUS could not attack stays as it is. */
export function noisyVersionOf(
  clean: Sentence,
  type: ProbeType,
  { ordinal, attack }: Pick<NumberedEntry, "ordinal" | "attack">,
  seed: number,
): Pick<Attempt, "text" | "changes"> {
  if (type !== "morpheus") return drawError(clean, type, seed, ordinal);
  return attack instanceof UserError ? { text: clean.text, changes: [] } : attack!;
}

export function positionsOf(
  { text, changes }: Pick<Attempt, "text" | "changes">,
  language: Sentence["language"],
): ErrorPosition[] {
  const words = splitWords(text, language);
  // Python indexes a string by code point.
  const points = (units: number): number => [...text.slice(0, units)].length;
  return changes.map(({ word, original, replacement }) => ({
    word,
    start: points(words[word].start),
    end: points(words[word].end),
    original,
    replacement,
  }));
}
