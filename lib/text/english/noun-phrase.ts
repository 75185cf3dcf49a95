import type { NounNumber } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { canBe, hasTag, isCapitalised, isPause, wordAt } from "./context.ts";
import { EITHER_NUMBER, isAdverbialNoun, MASS_NOUNS, UNMARKED_PLURALS } from "./countability.ts";
import { INVARIANT_NOUNS } from "./nouns.ts";
import { otherNumber } from "./number.ts";
import { ARTICLES, POSSESSIVES } from "./words.ts";

const isOwner = (sentence: Sentence, index: number): boolean =>
  hasTag(sentence, index, "NOUN", "PROPN") && /'s$/.test(wordAt(sentence, index));

export function isDeterminer(sentence: Sentence, index: number): boolean {
  return hasTag(sentence, index, "DET") || POSSESSIVES.has(wordAt(sentence, index)) || isOwner(sentence, index);
}

/** Null if it cannot be told. */
export function numberAt(sentence: Sentence, noun: number): NounNumber | null {
  const word = wordAt(sentence, noun);
  if (!hasTag(sentence, noun, "NOUN")) return null;
  if (UNMARKED_PLURALS.has(word)) return "plural";
  if (MASS_NOUNS.has(word)) return "singular";
  if (INVARIANT_NOUNS.has(word)) return word.endsWith("s") || EITHER_NUMBER.has(word) ? null : "singular";
  const other = otherNumber(word);
  return other && (other.number === "plural" ? "singular" : "plural");
}

/** Whether no more of the noun's phrase can follow, as it does in "a sports car" and "the arts and crafts fair". */
export function isHead(sentence: Sentence, noun: number): boolean {
  const goesOn = (index: number): boolean => hasTag(sentence, index, "NOUN", "PROPN");
  const next = wordAt(sentence, noun + 1);
  if (!hasTag(sentence, noun, "NOUN", "PROPN") || isOwner(sentence, noun) || /^['/-]$/.test(next)) return false;
  if (goesOn(noun + 1)) return /^(today|yesterday|tomorrow)$/.test(next);
  const mayLink = hasTag(sentence, noun + 1, "ADJ", "CCONJ", "NUM") || /ing$|^["”]$/.test(next);
  return !(mayLink && goesOn(noun + 2) && !/^(last|next)$/.test(next));
}

/** The noun that ends the phrase whose first word after any determiner is `first`. Null if that is in doubt. */
export function headFrom(sentence: Sentence, first: number): number | null {
  let head = first;
  while (hasTag(sentence, head, "ADJ", "NUM") || (hasTag(sentence, head, "ADV") && hasTag(sentence, head + 1, "ADJ")))
    head++;
  while (hasTag(sentence, head, "NOUN", "PROPN") && !isHead(sentence, head)) {
    if (isOwner(sentence, head)) return null;
    head++;
  }
  if (!isHead(sentence, head)) return null;
  // The tagger may have missed the verb in "the company plans".
  const mayBeVerb = hasTag(sentence, head - 1, "NOUN", "PROPN") && canBe(sentence, wordAt(sentence, head), "z");
  return head > first && mayBeVerb && !hasTag(sentence, head + 1, "AUX") && !isPause(sentence, head + 1) ? null : head;
}

/** The last word of the noun phrase or pronoun that begins here. Null if none does. */
export function phraseEnd(sentence: Sentence, start: number): number | null {
  const head = isDeterminer(sentence, start) ? headFrom(sentence, start + 1) : headFrom(sentence, start);
  return head ?? (hasTag(sentence, start, "PRON") && !isDeterminer(sentence, start) ? start : null);
}

/** The first of the nouns, adjectives and numerals that lead up to this noun. Its determiner would stand before. */
export function firstModifier(sentence: Sentence, head: number): number {
  let first = head;
  while (hasTag(sentence, first - 1, "NOUN", "PROPN") && !isOwner(sentence, first - 1)) first--;
  for (;;) {
    const isDegree = hasTag(sentence, first - 1, "ADV") && hasTag(sentence, first, "ADJ");
    const isParticiple = hasTag(sentence, first - 1, "VERB") && ARTICLES.has(wordAt(sentence, first - 2));
    if (!isDegree && !isParticiple && !hasTag(sentence, first - 1, "ADJ", "NUM")) return first;
    first--;
  }
}

/** The first word of this noun's phrase, with its determiners and owners. */
export function phraseStart(sentence: Sentence, head: number): number {
  let start = firstModifier(sentence, head);
  if (isOwner(sentence, start - 1)) return phraseStart(sentence, start - 1);
  while (isDeterminer(sentence, start - 1)) start--;
  return start;
}

/** Whether a phrase begins here that can be no part of the word before it, and no mere time or way. */
export function opensObject(sentence: Sentence, index: number): boolean {
  const word = wordAt(sentence, index);
  if (/^(me|him|her|us|them|it|\w+sel(f|ves))$/.test(word)) return true;
  if (!ARTICLES.has(word) && !POSSESSIVES.has(word) && !/^(this|these|those|some)$/.test(word)) return false;
  const head = headFrom(sentence, index + 1);
  return head !== null && !isAdverbialNoun(wordAt(sentence, head));
}

/** Whether a phrase that begins here would have no determiner, because a preposition or a verb comes just before. */
export function opensBarePhrase(sentence: Sentence, first: number): boolean {
  if (first === 0) return true;
  if (isCapitalised(sentence, first)) return false;
  const isModifier =
    /(ing|ed)$/.test(wordAt(sentence, first - 1)) && !hasTag(sentence, first - 2, "AUX", "PRON", "NOUN", "PROPN");
  return hasTag(sentence, first - 1, "ADP", "SCONJ", "AUX") || (hasTag(sentence, first - 1, "VERB") && !isModifier);
}
