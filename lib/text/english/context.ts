// Questions about the word at an index. The index may lie outside the sentence.
import type { Sentence } from "../sentence.ts";
import { plain } from "../spelling.ts";
import type { Tag } from "../tags.ts";
import { verbsOf } from "./conjugation.ts";

export function wordAt({ words }: Sentence, index: number): string {
  return plain(words[index]?.text ?? "");
}

export function hasTag({ tags }: Sentence, index: number, ...wanted: Tag[]): boolean {
  return wanted.includes(tags[index]);
}

export function isCapitalised({ words }: Sentence, index: number): boolean {
  return /^\p{Lu}/u.test(words[index]?.text ?? "");
}

/** Whether a clause can stop here: at the sentence's edge, or at a stop, comma or the like. */
export function isPause(sentence: Sentence, index: number): boolean {
  return /^[.,;:!?]?$/.test(wordAt(sentence, index));
}

/** Whether the lexicon gives the word any of these readings, such as "na" for a noun or an adjective. */
export function canBe({ lexicon }: Sentence, word: string, readings: string): boolean {
  const own = /^([a-z]+):/.exec(lexicon.get(word) ?? "")?.[1] ?? "";
  return [...readings].some((reading) => own.includes(reading));
}

/** A verb's infinitive, and any other word as it is. */
export function lemmaAt(sentence: Sentence, index: number): string {
  const word = wordAt(sentence, index);
  return hasTag(sentence, index, "VERB", "AUX") ? (verbsOf(word, sentence.lexicon)[0]?.base[0] ?? word) : word;
}

const isAdverb = (sentence: Sentence, index: number): boolean =>
  wordAt(sentence, index) === "not" ||
  (hasTag(sentence, index, "ADV") && !/^(when|where|why|how|there|here|so|as)('s)?$/.test(wordAt(sentence, index)));

/** The nearest word before this one that is neither an adverb nor "not". */
export function beforeAdverbs(sentence: Sentence, index: number): number {
  let before = index - 1;
  while (isAdverb(sentence, before)) before--;
  return before;
}

export function afterAdverbs(sentence: Sentence, index: number): number {
  let after = index + 1;
  while (isAdverb(sentence, after)) after++;
  return after;
}
