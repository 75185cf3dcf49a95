import type { Framed } from "../analysis/encoding.ts";
import type { CorpusEntry } from "../corpus/entry.ts";
import type { ErrorType } from "../noise/error-types.ts";
import { classifyError, errorLabel, injectError } from "../noise/inject.ts";
import { seededRandom } from "../random.ts";
import type { Setup } from "../sentence/analyzer.ts";
import { alignWords } from "../text/align.ts";
import { tagSentence } from "../text/sentence.ts";
import { splitWords, textsOf } from "../text/words.ts";

export type UsableEntry = Exclude<CorpusEntry, { kind: "skipped" }>;

export interface NumberedEntry {
  entry: UsableEntry;
  /** Among the usable entries, from 1. Draws are seeded by it, so blank lines and titles change none. */
  ordinal: number;
}

/** A noisy sentence with each word's probe class. */
export interface Example extends Framed {
  texts: string[];
  labels: number[];
}

/** A sentence gets one error of the type, if it can take one; a pair brings its own. Throws if it is too long. */
export function exampleOf({ entry, ordinal }: NumberedEntry, type: ErrorType, seed: number, setup: Setup): Example {
  const { model, direction, tagger } = setup;
  const clean = tagSentence(entry.kind === "pair" ? entry.clean : entry.text, tagger);
  if (entry.kind === "sentence" && entry.tags) clean.tags = entry.tags;
  const text =
    entry.kind === "pair"
      ? entry.noisy
      : (injectError(clean, type, seededRandom(seed, type, ordinal))?.noisy ?? entry.text);
  const { language } = tagger;
  const words = splitWords(text, language);
  const framed = model.frame({ text, words }, direction);

  const texts = textsOf(words);
  const labels = texts.map(() => 0);
  const { differences } = alignWords(textsOf(clean.words), texts, language);
  for (const { kind, noisy, clean: word, cleanText, noisyText } of differences) {
    const ofType =
      entry.kind === "sentence" || classifyError(cleanText, noisyText, clean.tags[word], language) === type;
    if (kind === "replaced" && ofType) labels[noisy] = errorLabel(type, cleanText, noisyText, language);
  }
  return { ...framed, texts, labels };
}
