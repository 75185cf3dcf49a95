import { alignWords } from "../text/align.ts";
import { textsOf } from "../text/words.ts";
import type { TranslatedWord, Translation } from "./translation.ts";

export interface ComparedWord extends TranslatedWord {
  /** What stands between the word before and this one. */
  before: string;
  /** The other translation has another word here, or none. */
  differs: boolean;
  /** The other translation has words just before this one that this one lacks. */
  afterGap: boolean;
}

/** A translation's words, marked where they depart from another's. */
export function compareTranslations({ text, words }: Translation, other: Translation): ComparedWord[] {
  const { cleanOf } = alignWords(textsOf(other.words), textsOf(words));
  let next = 0;
  return words.map((word, index) => {
    const match = cleanOf[index];
    const afterGap = match !== null && match > next;
    if (match !== null) next = match + 1;
    const differs = match === null || other.words[match].text !== word.text;
    return { ...word, before: text.slice(words[index - 1]?.end ?? 0, word.start), differs, afterGap };
  });
}
