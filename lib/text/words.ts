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
const WORD = new RegExp(`${RUN}(?:${JOINER}${RUN})*|${FLAG}|${VISIBLE}(?:${ATTACHED})*`, "gu");

/** A word is a run of letters, digits and underscores with any inner apostrophes and hyphens, or one other sign. */
export function splitWords(sentence: string): Word[] {
  return Array.from(sentence.matchAll(WORD), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
}

export function hasWords(text: string): boolean {
  return text.search(WORD) >= 0;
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
