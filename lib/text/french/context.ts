import type { Sentence } from "../sentence.ts";
import { isElided, plain, wordSet } from "../spelling.ts";
import type { Tag } from "../tags.ts";

/** Pronouns that lean on the next verb, and the "ne" before them. */
export const CLITICS = wordSet("ne n' me m' te t' se s' le la l' les lui leur y en nous vous");

const ELIDABLE = wordSet("de je la le me ne que se te jusque lorsque puisque");

/** In `plain` spelling, and empty beyond the sentence's ends. */
export function wordAt({ words }: Sentence, word: number): string {
  return plain(words[word]?.text ?? "");
}

export function hasTag({ tags }: Sentence, word: number, ...wanted: Tag[]): boolean {
  return wanted.includes(tags[word]);
}

/** Whether the word before it must elide. Spelling does not tell for h and y, nor for "onze" and "oui". */
export function startsWithVowel(word: string): boolean {
  return /^(?!onz|oui$)[aeiouœ]/.test(word.normalize("NFD"));
}

export function startsWithConsonant(word: string): boolean {
  return /^[bcçdfgj-np-tv-xz]/.test(word);
}

/** Whether the first word is certainly elided where it must not be, or the reverse: "d'chez", "le ami". */
export function breaksElision(first: string, second: string): boolean {
  return isElided(first) ? startsWithConsonant(second) : ELIDABLE.has(first) && startsWithVowel(second);
}

/** Whether the first word certainly keeps its form before the second. */
export function keepsElision(first: string, second: string): boolean {
  if (isElided(first)) return startsWithVowel(second);
  return !(ELIDABLE.has(first) || first === "ce") || startsWithConsonant(second);
}

/** The first word from `from` on, in the direction of `step`, that is not to be skipped. It may be beyond the ends. */
export function skip(sentence: Sentence, from: number, step: 1 | -1, isSkipped: (word: number) => boolean): number {
  let word = from;
  while (word >= 0 && word < sentence.words.length && isSkipped(word)) word += step;
  return word;
}

/** Whether nothing but a sign comes at this place, so that a clause may end before it. */
export function isBreak(sentence: Sentence, word: number): boolean {
  return /^[.,;:!?…»]?$/.test(wordAt(sentence, word));
}

/** Whether the two are one word, elided and in full. The next word allows only one of them. */
export function differInElision(first: string, second: string): boolean {
  const elided = (word: string): string => word.replace(/[ae]$/, "'");
  return first !== second && (elided(first) === second || elided(second) === first);
}
