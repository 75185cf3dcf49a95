import { type EditedDifference, inCase, type WordEdit } from "../text/edit.ts";
import type { Language } from "../text/languages.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import type { ErrorRule } from "./error-rule.ts";
import { ERROR_TYPES, type ErrorType, isOurs, isSearched } from "./error-types.ts";
import { probeRuleOf, RULES } from "./rules/index.ts";
import { controlsOfWord } from "./rules/shared/swaps.ts";

// What the rules make of a change to a clean sentence. A change of several words has no edit, and so no type.

export function classifyError(sentence: Sentence, edit: WordEdit | null): ErrorType | "other" {
  if (!edit || (edit.kind === "replaced" && plain(edit.text) === plain(sentence.words[edit.word].text))) return "other";
  return ERROR_TYPES.find((type) => RULES[type].kind === edit.kind && RULES[type].covers(sentence, edit)) ?? "other";
}

/** Whether the change is ungrammatical whatever was meant. Many that are go unrecognised. */
export function isSureError(sentence: Sentence, edit: WordEdit | null): boolean {
  const type = classifyError(sentence, edit);
  return type !== "other" && RULES[type].isSure(sentence, edit!);
}

/** Changes further apart than this seldom make up for one another, unless they can agree. */
const REACH = 3;
const LOCAL_TYPES: readonly string[] = ["article", "prep", "missing", "extra"];

/**
 * By difference, whether it is a sure error. A rule judges one change alone, but another may make up for it, as in "these
 * books are" for "this book is". `noisy` has the clean sentence's tags.
 */
export function sureAmong(clean: Sentence, noisy: Sentence, differences: readonly EditedDifference[]): boolean[] {
  const types = differences.map(({ edit }) => classifyError(clean, edit));
  function mayMakeUp(index: number, otherIndex: number): boolean {
    const [{ span }, other] = [differences[index], differences[otherIndex]];
    if (
      otherIndex === index ||
      types[otherIndex] === "typo" ||
      !/[\p{L}\p{N}]/u.test(other.cleanText + other.noisyText)
    )
      return false;
    const isNear = Math.max(other.span.cleanWord - span.cleanEnd, span.cleanWord - other.span.cleanEnd) < REACH;
    return isNear || ![index, otherIndex].some((one) => LOCAL_TYPES.includes(types[one]));
  }
  return differences.map(({ edit, noisy: word, cleanText: text, noisyText }, index) => {
    if (!isSureError(clean, edit)) return false;
    if (types[index] === "typo" || !differences.some((_, other) => mayMakeUp(index, other))) return true;
    // An article is judged by the words after it, so it can be judged again among the noisy ones.
    const mended = { ...noisy, words: noisy.words.with(word, { ...noisy.words[word], text }) };
    return types[index] === "article" && isSureError(mended, { kind: "replaced", word, text: noisyText });
  });
}

export function errorLabel(type: string, clean: string, noisy: string, language: Language): number {
  return probeRuleOf(type).label?.(clean, noisy, language) ?? 1;
}

/** As in "a → the". `type` is what the corpus or a search called it. */
export function replacementName(sentence: Sentence, edit: WordEdit | null, type: string): string {
  if (!edit) return "several words";
  const byWords = classifyError(sentence, edit);
  const named = byWords === "other" && isSearched(type) ? type : byWords;
  if (named !== "other") return (RULES[named] as ErrorRule).nameOf(sentence, edit);
  return edit.kind === "extra" ? "other word" : `other ${sentence.tags[edit.word]}`;
}

const RULE_BY_KIND = { missing: RULES.missing, extra: RULES.extra, moved: RULES.order };

/** Grammatical changes at the place of an error, by its type, or else by the word's class. We may know of none. */
export function controlsOf(sentence: Sentence, edit: WordEdit, type?: string): WordEdit[] {
  const rule: ErrorRule | undefined =
    edit.kind === "replaced" ? (isOurs(type) ? RULES[type] : undefined) : RULE_BY_KIND[edit.kind];
  const changesNothing = (control: WordEdit): boolean =>
    control.kind === "replaced" && control.text === plain(sentence.words[control.word].text);
  const isTheError = (control: WordEdit): boolean =>
    "text" in control && "text" in edit && control.text === plain(edit.text);
  return (rule?.controls(sentence, edit) ?? controlsOfWord(sentence, edit.word))
    .filter((control) => !changesNothing(control) && !isTheError(control))
    .map((control) => inCase(sentence, control));
}
