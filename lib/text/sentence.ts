import type { Language } from "./languages.ts";
import { isElided } from "./spelling.ts";
import type { Lexicon } from "./tagger/lexicon.ts";
import type { Tagger } from "./tagger/tagger.ts";
import type { Tag } from "./tags.ts";
import { splitWords, textsOf, type Word } from "./words.ts";

export interface Sentence {
  language: Language;
  text: string;
  words: Word[];
  /** One a word. */
  tags: Tag[];
  /** The common words of its language. */
  lexicon: Lexicon;
}

export function tagSentence(text: string, tagger: Tagger): Sentence {
  const { language, lexicon } = tagger;
  const words = splitWords(text, language);
  return { language, text, words, tags: tagger.tag(textsOf(words)), lexicon };
}

/** A full word in place of an elided one is followed by a space, so that it stays a word: "le homme". */
export function replaceWord(text: string, word: Word, replacement: string): string {
  const rest = text.slice(word.end);
  const needsSpace = isElided(word.text) && !isElided(replacement) && /^\S/.test(rest);
  return text.slice(0, word.start) + replacement + (needsSpace ? " " : "") + rest;
}
