import { languageName } from "../base/format.ts";
import { languageCode } from "./language-code.ts";

/** Close languages score alike on a sentence, so the expected one must fall clearly behind the best. */
const CLEARLY_BEHIND = 0.9;

/** Names the language that a text is clearly in, if that is not the expected one. Names are of any language, so what is left without them must agree. */
export type OtherLanguage = (text: string, withoutNames?: string) => string | undefined;

/** To drop one pair costs little and to keep a wrong one much, so there it takes less than to refuse a file. */
const KEENLY = { behind: 0.95, words: 4 };

/** Null if the detector does not know the expected language, and so cannot judge. It is loaded on first use. */
export async function detectorFor(expected: string, { keen = false } = {}): Promise<OtherLanguage | null> {
  const { eld } = await import("eld/extrasmall");
  const own = Object.values(eld.info().Languages).find((code) => languageCode(code) === languageCode(expected));
  if (!own) return null;
  return (text, withoutNames = text) => {
    const isLong = keen && text.trim().split(/\s+/).length >= KEENLY.words;
    const whole = eld.detect(text);
    if (!isLong && !whole.isReliable()) return undefined;
    const behind = keen ? KEENLY.behind : CLEARLY_BEHIND;
    const isOther = (found: typeof whole): boolean =>
      found.language !== "" && (found.getScores()[own] ?? 0) < behind * found.getScores()[found.language];
    return isOther(whole) && (withoutNames === text || isOther(eld.detect(withoutNames))) ? whole.language : undefined;
  };
}

/** The language of a text of several sentences, if that is clear. */
export async function languageOfText(text: string): Promise<string | undefined> {
  const found = (await import("eld/extrasmall")).eld.detect(text);
  return found.isReliable() ? found.language : undefined;
}

/** Whether each of two texts is more like the other's language than its own. Two are evidence enough, however short. */
export async function areSwapped(texts: readonly string[], languages: readonly string[]): Promise<boolean> {
  const { eld } = await import("eld/extrasmall");
  return texts.every((text, side) => {
    const scores = eld.detect(text).getScores();
    return (scores[languages[1 - side]] ?? 0) > (scores[languages[side]] ?? 0);
  });
}

/** A shorter sentence says too little of its language, unless by its script. */
const HINT_WORDS = 5;

/** A hint, and never a refusal, for one sentence that seems not to be in the model's language. It loads the detector. */
export async function otherLanguageHint(sentence: string, expected: string): Promise<string[]> {
  const isShort = sentence.trim().split(/\s+/).length < HINT_WORDS && /\p{sc=Latin}/u.test(sentence);
  const other = isShort ? undefined : (await detectorFor(expected))?.(sentence);
  return other ? [`This looks like ${languageName(other)}, but the model reads ${languageName(expected)}.`] : [];
}
