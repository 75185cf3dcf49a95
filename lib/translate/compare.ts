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
  /** This is the last word, and the other translation goes on. */
  beforeGap: boolean;
}

/** A translation's words, marked where they depart from another's. */
export function compareTranslations({ text, words }: Translation, other: Translation): ComparedWord[] {
  const { cleanOf } = alignWords(textsOf(other.words), textsOf(words));
  let next = 0;
  return words.map((word, index) => {
    const match = cleanOf[index];
    const afterGap = match !== null && match > next;
    if (match !== null) next = match + 1;
    const beforeGap = index === words.length - 1 && next < other.words.length;
    const differs = match === null || other.words[match].text !== word.text;
    return { ...word, before: text.slice(words[index - 1]?.end ?? 0, word.start), differs, afterGap, beforeGap };
  });
}

/** One computed sentence that reads the translations. `masked` is the noisy sentence's, under the mask. */
export function translationReading(clean: string, noisy: string, masked?: string): string {
  const byError =
    noisy === clean ? "The error leaves the translation as it was." : "The error changes the translation.";
  if (masked === undefined) return byError;
  return `${byError} The mask ${masked === noisy ? "makes no difference to it" : noisy === clean ? "changes it" : "changes it further"}.`;
}
