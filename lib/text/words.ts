import { mapValues } from "../base/arrays.ts";
import { DEFAULT_LANGUAGE, type Language, WORD_LISTS } from "./languages.ts";

/** A word, with its UTF-16 offsets in the sentence as typed. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

const RUN = String.raw`[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*`;
// Apostrophes, hyphens, the soft hyphen, and the joiners that some scripts spell with.
const JOINER = String.raw`(?:['’\-\u2010\u2011\u00ad]|\u200c|\u200d)`;
const FLAG = String.raw`\p{Regional_Indicator}{2}`;
// Control and format characters show nothing and a tokenizer drops them, so they count as spaces.
const VISIBLE = String.raw`[^\s\p{Cc}\p{Cf}]`;
const ATTACHED = String.raw`\p{M}|\p{Emoji_Modifier}|[\u{e0020}-\u{e007f}]|\u200d\p{Extended_Pictographic}`;
const WORD = `${RUN}(?:${JOINER}${RUN})*|${FLAG}|${VISIBLE}(?:${ATTACHED})*`;

const PATTERNS = mapValues(WORD_LISTS, ({ ELISIONS = [] }) => {
  // The i flag would also make the Greek iota a combining mark.
  const inAnyCase = (stem: string): string => stem.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return new RegExp([...Array.from(ELISIONS, (stem) => `${inAnyCase(stem)}['’]`), WORD].join("|"), "gu");
});

/**
 * A word is a run of letters, digits and underscores with any inner apostrophes and hyphens, or one other sign. An
 * elided word ends with its apostrophe.
 */
export function splitWords(sentence: string, language: Language = DEFAULT_LANGUAGE): Word[] {
  return Array.from(sentence.matchAll(PATTERNS[language]), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
}

export function hasWords(text: string): boolean {
  return text.search(PATTERNS[DEFAULT_LANGUAGE]) >= 0;
}

export function textsOf(words: readonly Word[]): string[] {
  return words.map((word) => word.text);
}

/** Writes a lower-case replacement in the case of the word that it replaces. A lone capital is an initial one. */
export function inCaseOf(original: string, replacement: string): string {
  if (/^\p{Lu}{2,}$/u.test(original)) return replacement.toUpperCase();
  if (/^\p{Lu}/u.test(original)) return replacement.charAt(0).toUpperCase() + replacement.slice(1);
  return replacement;
}
