import type { Sentence } from "../../text/sentence.ts";
import type { Span } from "../../text/tree.ts";
import { inCaseOf, splitWords } from "../../text/words.ts";

/** Words of the source give way to others, or to none. A replacement has as many words as the span, or more. */
export interface Edit extends Span {
  words: string[];
}

/** Each corruption offers its edits in a random order, and the first that can be carried to the target is taken. */
export type Edits = Iterable<Edit>;

const VOWEL_SOUND = /^(?!eu|ewe|once|one\b|u[bkrst][aeiou]|uni(?![mn]|d[el]))([aeiou8]|heir|hono|honest|hour|1[18]$)/i;

export const isPunctuation = (word: string): boolean => !/[\p{L}\p{N}]/u.test(word);

/** False where the span would cut through something written without spaces, such as "3.5" or an address. */
export function standsAlone({ text, words }: Sentence, { start, end }: Span): boolean {
  const before = text
    .slice(0, words[start].start)
    .split(/[\s—–]/)
    .at(-1)!;
  const [after] = text.slice(words[end - 1].end).split(/[\s—–]/);
  return isPunctuation(before + after);
}

/**
 * The edited text, with no trace of the edit that a tagger could learn in place of meaning: its first letter, its "a" or
 * "an" and its spaces fit. Null if words would run together.
 */
export function applyEdit({ text, words }: Sentence, edit: Edit): string | null {
  const [previous, first, next] = [words[edit.start - 1], words[edit.start], words[edit.end]];
  let before = text.slice(0, first.start);
  let after = text.slice(words[edit.end - 1].end);
  if (edit.words.length === 0) {
    const opened = !previous || (previous.end === first.start && !isPunctuation(first.text));
    if (opened) after = after.trimStart();
    else before = before.trimEnd();
  }
  after = edit.words.join(" ") + after;
  if (isPunctuation(before) && /^\p{Lu}/u.test(first.text)) after = after.replace(/\p{L}/u, (a) => a.toUpperCase());
  if (/^an?$/i.test(previous?.text ?? "") && (previous.text !== "A" || edit.start === 1)) {
    const article = VOWEL_SOUND.test(edit.words[0] ?? next?.text ?? "") ? "an" : "a";
    before = text.slice(0, previous.start) + inCaseOf(previous.text, article) + before.slice(previous.end);
  }
  const expected = words.length - (edit.end - edit.start) + edit.words.length;
  return splitWords(before + after).length === expected ? before + after : null;
}
