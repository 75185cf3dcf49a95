import { mapValues } from "../base/arrays.ts";
import { pick, pickWeighted, type Random, seededRandom } from "../base/random.ts";
import { GRAMMARS, type Replacement } from "../text/grammar.ts";
import { DEFAULT_LANGUAGE, WORD_LISTS, type Language } from "../text/languages.ts";
import { replaceWord, type Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import type { Tag } from "../text/tags.ts";
import { inCaseOf } from "../text/words.ts";
import { closedClassRule } from "./rules/closed-class.ts";
import type { ErrorRule } from "./error-rule.ts";
import { ERROR_TYPES, type ErrorType, type ProbeType } from "./error-types.ts";
import { nounNumberRule } from "./rules/noun-number.ts";

const RULES = mapValues(GRAMMARS, (grammar, language): Record<ErrorType, ErrorRule> => ({
  article: closedClassRule(WORD_LISTS[language].ARTICLES, grammar.articles),
  nounnum: nounNumberRule(grammar),
  prep: closedClassRule(WORD_LISTS[language].PREPOSITIONS, grammar.prepositions),
}));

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
  return { noisy, word, original, replacement, label: errorLabel(type, original, replacement, sentence.language) };
}

/** The error that studies, probes and noisy copies all give a corpus's nth sentence. One that can take none stays. */
export function drawError(
  sentence: Sentence,
  type: ErrorType,
  seed: number,
  ordinal: number,
): { text: string; changes: Injection[] } {
  const injection = injectError(sentence, type, seededRandom(seed, type, ordinal));
  return injection ? { text: injection.noisy, changes: [injection] } : { text: sentence.text, changes: [] };
}

/** Why no error of this type can be injected, or null if one can. */
export function whyIneligible(sentence: Sentence, type: ErrorType): string | null {
  return eligibleWords(sentence, type).length > 0 ? null : RULES[sentence.language][type].hint;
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
export function classifyError(
  cleanWord: string,
  noisyWord: string,
  cleanTag?: Tag,
  language: Language = DEFAULT_LANGUAGE,
): ErrorType | "other" {
  if (plain(cleanWord) === plain(noisyWord)) return "other";
  return ERROR_TYPES.find((type) => RULES[language][type].covers(cleanWord, noisyWord, cleanTag)) ?? "other";
}

export function errorLabel(
  type: ProbeType,
  cleanWord: string,
  noisyWord: string,
  language: Language = DEFAULT_LANGUAGE,
): number {
  if (type === "morpheus") return 1;
  return RULES[language][type].label?.(cleanWord, noisyWord) ?? 1;
}

/** False only where the change is wrong in any context, as "a" for "an" is before "apple". `next` is the word after it. */
export function mayBeGrammatical(
  cleanWord: string,
  noisyWord: string,
  language: Language = DEFAULT_LANGUAGE,
  next?: string,
): boolean {
  const type = classifyError(cleanWord, noisyWord, undefined, language);
  return type === "other" || !RULES[language][type].isSurelyWrong?.(cleanWord, noisyWord, next);
}

/** Grammatical words of another meaning for the same place, as the word's class gives them. We may know of none. */
export function controlsOf(sentence: Sentence, word: number, types: readonly ErrorType[] = ERROR_TYPES): string[] {
  const original = sentence.words[word].text;
  return types
    .flatMap((type) => RULES[sentence.language][type].controls(sentence, word))
    .filter((text) => text !== plain(original))
    .map((text) => inCaseOf(original, text));
}

/** One of them, or null. */
export function controlFor(sentence: Sentence, word: number, type: ErrorType, random: Random): string | null {
  const controls = controlsOf(sentence, word, [type]);
  return controls.length > 0 ? pick(controls, random) : null;
}

function replacementsAt(sentence: Sentence, word: number, type: ErrorType): Replacement[] {
  return RULES[sentence.language][type].replacements(sentence.words[word].text, sentence.tags[word]);
}

function eligibleWords(sentence: Sentence, type: ErrorType): number[] {
  return [...sentence.words.keys()].filter((word) => replacementsAt(sentence, word, type).length > 0);
}
