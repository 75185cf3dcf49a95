import { alignWords } from "./align.ts";
import type { Language } from "./languages.ts";
import { replaceWord } from "./sentence.ts";
import { splitWords, textsOf } from "./words.ts";

/** Aligning longer text on each key would be felt, and it is over the token limit anyway. */
const MAX_WORDS = 300;

/**
 * The noisy sentence after an edit of the clean one: the edited sentence, with each replaced word that the edit
 * spared still replaced. The noisy sentence stays as it is if it has missing or extra words, which could not be
 * carried over, or if the edit changed only what its errors are compared with.
 */
export function carryErrors(clean: string, noisy: string, edited: string, language?: Language): string {
  const [before, noisyWords, after] = [clean, noisy, edited].map((text) => splitWords(text, language));
  if (Math.max(before.length, noisyWords.length, after.length) > MAX_WORDS) return edited;
  const errors = alignWords(textsOf(before), textsOf(noisyWords)).differences;
  if (errors.some(({ kind }) => kind !== "replaced")) return noisy;

  const edit = alignWords(textsOf(before), textsOf(after));
  const errorAt = new Map(errors.map((error) => [error.clean, error]));
  const onlyErrorWords = edit.differences.every(({ kind, clean: word }) => kind === "replaced" && errorAt.has(word));
  if (edit.differences.length > 0 && onlyErrorWords) return noisy;

  // From the end, so that the offsets of the earlier words hold.
  return after.reduceRight((text, word, index) => {
    const error = errorAt.get(edit.cleanOf[index] ?? -1);
    return error?.cleanText === word.text ? replaceWord(text, word, error.noisyText) : text;
  }, edited);
}
