import { counterpartsInOrder } from "./pairing.ts";
import { splitWords, textsOf, type Word } from "./words.ts";

/** Aligning longer text on each key would be felt, and it is over the token limit anyway. */
export const MAX_ALIGNED_WORDS = 300;

/** Writes `text` in place of the characters `[start, end)`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** What a text field knows of an edit. The two texts alone do not say which of two like stretches went. */
export interface Keystroke {
  /** After the edit. */
  caret: number;
  /** What a key or a paste wrote just before the caret. */
  typed?: string;
}

/** What is left of a word's characters while its sentence is edited. `text` is the word as it first was. */
export type Anchor = Word;

function sharedLength(a: string, b: string, fromEnd: boolean, most = Infinity): number {
  const at = (text: string, index: number): string | undefined => text.at(fromEnd ? -1 - index : index);
  let length = 0;
  while (length < Math.min(a.length, b.length, most) && at(a, length) === at(b, length)) length++;
  return length;
}

/** As a word is to itself with a typo or another ending. */
export function isSpelledAlike(a: string, b: string): boolean {
  const [first, second] = [a.toLowerCase(), b.toLowerCase()];
  const start = sharedLength(first, second, false);
  const end = sharedLength(first.slice(start), second.slice(start), true);
  return 2 * (start + end) > Math.max(first.length, second.length);
}

/** Whether one is a mended form of the other: over two thirds of the longer one's words are in both, or nearly. */
export function isSameSentence(a: string, b: string): boolean {
  if (a === b) return true;
  const [first, second] = [a, b].map((text) => textsOf(splitWords(text)).filter((word) => /[\p{L}\p{N}]/u.test(word)));
  const longer = Math.max(first.length, second.length);
  if (longer > MAX_ALIGNED_WORDS) return false;
  const cleanOf = counterpartsInOrder(first, second);
  return (
    3 * cleanOf.filter((word, index) => word !== null && isSpelledAlike(first[word], second[index])).length > 2 * longer
  );
}

export function editBetween(from: string, to: string, keystroke?: Keystroke): Edit {
  const isWhole = keystroke?.typed === to;
  // An "A" that is typed over all of "A cat" is a new word. A mended copy that is pasted over it keeps its words.
  if (isWhole && !isSameSentence(from, to)) return { start: 0, end: from.length, text: to };
  const { caret = 0, typed } = (!isWhole && keystroke) || {};
  const tail = sharedLength(from, to, true, to.length - caret);
  const [old, text] = [from, to].map((whole) => whole.slice(0, whole.length - tail));
  const head = sharedLength(old, text, false, typed ? caret - typed.length : Infinity);
  return { start: head, end: old.length, text: text.slice(head) };
}

/** The index of the word that an anchor is now part of, or -1. */
export function wordAt({ start, end }: Anchor, words: readonly Word[]): number {
  return start < end ? words.findLastIndex((word) => word.start < end && start < word.end) : -1;
}

/** Null once the word has gone: its last character was deleted, or an edit took it with more. `words` are the new ones. */
export function moveAnchor(anchor: Anchor, edit: Edit, words: readonly Word[]): Anchor | null {
  const shift = edit.text.length - (edit.end - edit.start);
  let { start, end } = anchor;
  if (edit.end <= start) [start, end] = [start + shift, end + shift];
  else if (edit.start >= start && edit.end <= end && edit.start < end) end += shift;
  else if (edit.start < end) return null;
  const word = words[wordAt({ ...anchor, start, end }, words)];
  return word ? { ...anchor, start: Math.max(start, word.start), end: Math.min(end, word.end) } : null;
}
