import { pick, pickWeighted, type Random } from "../random.ts";
import { replaceWord, type Sentence } from "../text/sentence.ts";
import type { Tag } from "../text/tags.ts";
import { inCaseOf } from "../text/words.ts";
import { article } from "./article.ts";
import type { ErrorRule, Replacement } from "./error-rule.ts";
import { ERROR_TYPES, type ErrorType } from "./error-types.ts";
import { nounNumber } from "./noun-number.ts";
import { preposition } from "./preposition.ts";

const RULES: Record<ErrorType, ErrorRule> = { article, nounnum: nounNumber, prep: preposition };

export interface Injection {
  noisy: string;
  /** The error word's index, the same in both sentences. */
  word: number;
  original: string;
  replacement: string;
  /** The probe class. */
  label: number;
}

/** Replaces one word, drawn uniformly from the eligible ones. Null if there is none. */
export function injectError(sentence: Sentence, type: ErrorType, random: Random): Injection | null {
  const eligible = eligibleWords(sentence, type);
  if (eligible.length === 0) return null;
  const word = pick(eligible, random);
  const original = sentence.words[word].text;
  const drawn = pickWeighted(replacementsAt(sentence, word, type), ({ weight }) => weight, random);
  const replacement = inCaseOf(original, drawn.text);
  const noisy = replaceWord(sentence.text, sentence.words[word], replacement);
  return { noisy, word, original, replacement, label: errorLabel(type, original, replacement) };
}

/** Why no error of this type can be injected, or null if one can. */
export function whyIneligible(sentence: Sentence, type: ErrorType): string | null {
  return eligibleWords(sentence, type).length > 0 ? null : RULES[type].hint;
}

/** Every error that can be made of one word, likeliest first. */
export function replacementsOf(sentence: Sentence, word: number): { type: ErrorType; text: string }[] {
  return ERROR_TYPES.flatMap((type) =>
    replacementsAt(sentence, word, type)
      .toSorted((a, b) => b.weight - a.weight)
      .map(({ text }) => ({ type, text: inCaseOf(sentence.words[word].text, text) })),
  );
}

/** Give the clean word's tag where it is known: without it, "eats" for "eat" looks like a noun's plural. */
export function classifyError(cleanWord: string, noisyWord: string, cleanTag?: Tag): ErrorType | "other" {
  if (cleanWord.toLowerCase() === noisyWord.toLowerCase()) return "other";
  return ERROR_TYPES.find((type) => RULES[type].covers(cleanWord, noisyWord, cleanTag)) ?? "other";
}

export function errorLabel(type: ErrorType, cleanWord: string, noisyWord: string): number {
  return RULES[type].label?.(cleanWord, noisyWord) ?? 1;
}

/** False only where the change is wrong in any context, as "a" for "an" is. */
export function mayBeGrammatical(cleanWord: string, noisyWord: string): boolean {
  const type = classifyError(cleanWord, noisyWord);
  return type === "other" || !RULES[type].isSurelyWrong?.(cleanWord, noisyWord);
}

/** A grammatical word of another meaning for the same place, or null where we know of none. */
export function controlFor(sentence: Sentence, word: number, type: ErrorType, random: Random): string | null {
  const original = sentence.words[word].text;
  const controls = RULES[type].controls(sentence, word).filter((text) => text !== original.toLowerCase());
  return controls.length > 0 ? inCaseOf(original, pick(controls, random)) : null;
}

function replacementsAt(sentence: Sentence, word: number, type: ErrorType): Replacement[] {
  return RULES[type].replacements(sentence.words[word].text, sentence.tags[word]);
}

function eligibleWords(sentence: Sentence, type: ErrorType): number[] {
  return [...sentence.words.keys()].filter((word) => replacementsAt(sentence, word, type).length > 0);
}
