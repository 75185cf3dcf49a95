import type { Tagger } from "./tagger.ts";
import type { Tag } from "./tags.ts";
import { splitWords, textsOf, type Word } from "./words.ts";

export interface Sentence {
  text: string;
  words: Word[];
  /** One a word. */
  tags: Tag[];
}

export function tagSentence(text: string, tagger: Tagger): Sentence {
  const words = splitWords(text);
  return { text, words, tags: tagger.tag(textsOf(words)) };
}

export function replaceWord(text: string, word: Word, replacement: string): string {
  return text.slice(0, word.start) + replacement + text.slice(word.end);
}
