import type { Random } from "../base/random.ts";
import { ERROR_TYPES, type ErrorType } from "../noise/error-types.ts";
import { injectError, whyIneligible } from "../noise/inject.ts";
import { REPLACING_TYPES, RULES } from "../noise/rules/index.ts";
import { inCase } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";

/** The errors that a clean sentence can take. */
export interface Offers {
  /** By word. */
  replacements: { type: ErrorType; text: string }[][];
  /** Why a type cannot be injected; null if it can. */
  obstacles: Partial<Record<ErrorType, string | null>>;
}

/** A word has dozens, which anyone can type. */
const OFFERED_TYPOS = 2;

/** The wrong words for one word's place, each type's likeliest first. */
export function replacementsOf(sentence: Sentence, word: number): Offers["replacements"][number] {
  return REPLACING_TYPES.flatMap((type) =>
    RULES[type]
      .edits(sentence, word)
      .toSorted((a, b) => b.weight - a.weight)
      .slice(0, type === "typo" ? OFFERED_TYPOS : undefined)
      .map(({ edit }) => inCase(sentence, edit))
      .flatMap((edit) => ("text" in edit ? [{ type, text: edit.text }] : [])),
  );
}

export function offersFor(sentence: Sentence): Offers {
  return {
    replacements: sentence.words.map((_, word) => replacementsOf(sentence, word)),
    obstacles: Object.fromEntries(ERROR_TYPES.map((type) => [type, whyIneligible(sentence, type)])),
  };
}

/** Enough that an error with one chance in ten is nearly always found. */
const DRAWS = 50;

/** Injects the plainest error, and draws again while the result is the `current` noisy sentence. Null if no word is eligible. */
export function drawAnother(sentence: Sentence, type: ErrorType, current: string, random: Random): string | null {
  for (let draw = 0; draw < DRAWS; draw++) {
    const noisy = injectError(sentence, type, random, "plainest")?.noisy ?? null;
    if (noisy !== current) return noisy;
  }
  return current;
}
