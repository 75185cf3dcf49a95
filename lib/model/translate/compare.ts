import { sentenceChrf } from "../../metrics/chrf.ts";
import { counterpartsInOrder } from "../../text/pairing.ts";
import { textsOf } from "../../text/words.ts";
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
  const cleanOf = counterpartsInOrder(textsOf(other.words), textsOf(words));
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

/** The translations of the two sentences, and of each under the mask where it is masked. */
export interface TranslatedPair {
  clean: string;
  noisy: string;
  masked?: string;
  cleanMasked?: string;
}

function effectOfMask(clean: string, noisy: string, masked: string): string {
  if (masked === noisy) return "makes no difference to it";
  if (masked === clean) return "restores the clean translation";
  if (noisy === clean) return "changes it";
  // As the table prints them.
  const [before, after] = [noisy, masked].map((text) => Number(sentenceChrf(text, clean).toFixed(1)));
  if (after === before) return "changes it in another way";
  return after > before ? "brings it nearer to the clean one" : "takes it further from the clean one";
}

/** One computed sentence that reads the translations. Without `hasError`, the two sentences are the same. */
export function translationReading({ clean, noisy, masked, cleanMasked }: TranslatedPair, hasError = true): string {
  if (!hasError) {
    const byMask =
      masked === undefined
        ? ""
        : ` The mask ${masked === clean ? "makes no difference to" : "changes"} the translation.`;
    return `The two sentences are the same.${byMask}`;
  }
  const byError =
    noisy === clean ? "The error leaves the translation as it was." : "The error changes the translation.";
  if (masked === undefined) return byError;
  const onBoth =
    cleanMasked === undefined
      ? ""
      : ` With both masked, the two translations ${masked === cleanMasked ? "are the same" : "differ"}.`;
  return `${byError} The mask ${effectOfMask(clean, noisy, masked)}.${onBoth}`;
}
