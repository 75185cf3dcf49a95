import { UserError } from "../errors.ts";
import type { NumberedEntry } from "../probes/examples.ts";
import { seededRandom } from "../random.ts";
import type { Sentence } from "../text/sentence.ts";
import { splitWords } from "../text/words.ts";
import type { ProbeType } from "./error-types.ts";
import { injectError } from "./inject.ts";
import type { Attempt } from "./morpheus.ts";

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

/** The errors that every command makes of this sentence. One that can take none stays as it is. */
export function drawErrors(
  clean: Sentence,
  type: ProbeType,
  { ordinal, attack }: Pick<NumberedEntry, "ordinal" | "attack">,
  seed: number,
): Pick<Attempt, "text" | "changes"> {
  const unchanged = { text: clean.text, changes: [] };
  if (type === "morpheus") return attack instanceof UserError ? unchanged : attack!;
  const injection = injectError(clean, type, seededRandom(seed, type, ordinal));
  return injection ? { text: injection.noisy, changes: [injection] } : unchanged;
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
