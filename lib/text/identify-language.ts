import { languageName } from "../format.ts";
import { languageCode } from "./language-code.ts";

/** Close languages score alike on a sentence, so the expected one must fall clearly behind the best. */
const CLEARLY_BEHIND = 0.9;

/** Names the language that a text is clearly in, if that is not the expected one. */
export type OtherLanguage = (text: string) => string | undefined;

/** Null if the detector does not know the expected language, and so cannot judge. It is loaded on first use. */
export async function detectorFor(expected: string): Promise<OtherLanguage | null> {
  const { eld } = await import("eld/extrasmall");
  const own = Object.values(eld.info().Languages).find((code) => languageCode(code) === languageCode(expected));
  if (!own) return null;
  return (text) => {
    const found = eld.detect(text);
    if (!found.language || !found.isReliable()) return undefined;
    const scores = found.getScores();
    return (scores[own] ?? 0) < CLEARLY_BEHIND * scores[found.language] ? found.language : undefined;
  };
}

/** The language of a text of several sentences, if that is clear. */
export async function languageOfText(text: string): Promise<string | undefined> {
  const found = (await import("eld/extrasmall")).eld.detect(text);
  return found.isReliable() ? found.language : undefined;
}

/** A shorter sentence says too little of its language, unless by its script. */
const HINT_WORDS = 5;

/** A hint, and never a refusal, for one sentence that seems not to be in the model's language. It loads the detector. */
export async function otherLanguageHint(sentence: string, expected: string): Promise<string[]> {
  const isShort = sentence.trim().split(/\s+/).length < HINT_WORDS && /\p{sc=Latin}/u.test(sentence);
  const other = isShort ? undefined : (await detectorFor(expected))?.(sentence);
  return other ? [`This looks like ${languageName(other)}, but the model reads ${languageName(expected)}.`] : [];
}
