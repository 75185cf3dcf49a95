import type { Random } from "../base/random.ts";
import { ERROR_TYPES, type ErrorType } from "../noise/error-types.ts";
import { injectError, replacementsOf, whyIneligible } from "../noise/inject.ts";
import type { Sentence } from "../text/sentence.ts";

/** The errors that a clean sentence can take. */
export interface Offers {
  /** By word. */
  replacements: { type: ErrorType; text: string }[][];
  /** Why a type cannot be injected; null if it can. */
  obstacles: Partial<Record<ErrorType, string | null>>;
}

export function offersFor(sentence: Sentence): Offers {
  return {
    replacements: sentence.words.map((_, word) => replacementsOf(sentence, word)),
    obstacles: Object.fromEntries(ERROR_TYPES.map((type) => [type, whyIneligible(sentence, type)])),
  };
}

/** Enough that an error with one chance in ten is nearly always found. */
const DRAWS = 50;

/** Injects an error, and draws again while the result is the `current` noisy sentence. Null if no word is eligible. */
export function drawAnother(sentence: Sentence, type: ErrorType, current: string, random: Random): string | null {
  for (let draw = 0; draw < DRAWS; draw++) {
    const noisy = injectError(sentence, type, random)?.noisy ?? null;
    if (noisy !== current) return noisy;
  }
  return current;
}
