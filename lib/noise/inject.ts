import { pick, pickWeighted, type Random } from "../base/random.ts";
import { DEFAULT_LANGUAGE, type Language } from "../text/languages.ts";
import { replaceWord, type Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import type { Tag } from "../text/tags.ts";
import { inCaseOf } from "../text/words.ts";
import type { Change } from "./error-rule.ts";
import { ERROR_TYPES, type ErrorType, type ProbeType } from "./error-types.ts";
import { RULES } from "./rules/index.ts";

export interface Injection extends Change {
  noisy: string;
  /** The probe class. */
  label: number;
}

/** Replaces one word, drawn uniformly from the eligible ones. Null if there is none. */
export function injectError(sentence: Sentence, type: ErrorType, random: Random): Injection | null {
  const eligible = eligibleWords(sentence, type);
  if (eligible.length === 0) return null;
  const word = pick(eligible, random);
  const original = sentence.words[word].text;
  const drawn = pickWeighted(RULES[type].replacements(sentence, word), ({ weight }) => weight, random);
  const replacement = inCaseOf(original, drawn.text);
  const noisy = replaceWord(sentence.text, sentence.words[word], replacement);
  return { noisy, word, original, replacement, label: errorLabel(type, original, replacement, sentence.language) };
}

/** Why no error of this type can be injected, or null if one can. */
export function whyIneligible(sentence: Sentence, type: ErrorType): string | null {
  return eligibleWords(sentence, type).length > 0 ? null : RULES[type].hint(sentence.language);
}

/** Every error that can be made of one word, likeliest first. */
export function replacementsOf(sentence: Sentence, word: number): { type: ErrorType; text: string }[] {
  return ERROR_TYPES.flatMap((type) =>
    RULES[type]
      .replacements(sentence, word)
      .toSorted((a, b) => b.weight - a.weight)
      .map(({ text }) => ({ type, text: inCaseOf(sentence.words[word].text, text) })),
  );
}

/** Give the clean word's tag where it is known: without it, "eats" for "eat" looks like a noun's plural. */
export function classifyError(
  clean: string,
  noisy: string,
  tag?: Tag,
  language: Language = DEFAULT_LANGUAGE,
): ErrorType | "other" {
  if (plain(clean) === plain(noisy)) return "other";
  return ERROR_TYPES.find((type) => RULES[type].covers({ clean, noisy, tag, language })) ?? "other";
}

export function errorLabel(
  type: ProbeType,
  clean: string,
  noisy: string,
  language: Language = DEFAULT_LANGUAGE,
): number {
  return RULES[type].label?.({ clean, noisy, language }) ?? 1;
}

/** False only where the change is wrong in any context, as "a" for "an" is before "apple". `next` is the word after it. */
export function mayBeGrammatical(
  clean: string,
  noisy: string,
  language: Language = DEFAULT_LANGUAGE,
  next?: string,
): boolean {
  const type = classifyError(clean, noisy, undefined, language);
  return type === "other" || !RULES[type].isSurelyWrong?.({ clean, noisy, language, next });
}

/** Grammatical words of another meaning for the same place, as the word's class gives them. We may know of none. */
export function controlsOf(sentence: Sentence, word: number, types: readonly ProbeType[] = ERROR_TYPES): string[] {
  const original = sentence.words[word].text;
  return types
    .flatMap((type) => RULES[type].controls?.(sentence, word) ?? [])
    .filter((text) => text !== plain(original))
    .map((text) => inCaseOf(original, text));
}

/** One of them, or null. */
export function controlFor(sentence: Sentence, word: number, type: ProbeType, random: Random): string | null {
  const controls = controlsOf(sentence, word, [type]);
  return controls.length > 0 ? pick(controls, random) : null;
}

function eligibleWords(sentence: Sentence, type: ErrorType): number[] {
  return [...sentence.words.keys()].filter((word) => RULES[type].replacements(sentence, word).length > 0);
}
