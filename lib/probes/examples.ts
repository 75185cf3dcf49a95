import { cleanSentence } from "../corpus/entry.ts";
import type { Framed } from "../model/encoding.ts";
import { frameText } from "../model/model.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import { errorsOf, type SearchedEntry } from "../noise/corpus-errors.ts";
import { isSearched, type ProbeType, typeNamed } from "../noise/error-types.ts";
import { classifyError, errorLabel } from "../noise/inject.ts";
import { alignWords } from "../text/align.ts";
import type { Tag } from "../text/tags.ts";
import { textsOf } from "../text/words.ts";

/** A noisy sentence with each word's probe class. */
export interface Example extends Framed {
  texts: string[];
  labels: number[];
  /** Each error word, with its clean counterpart's tag. */
  errors: { word: number; tag: Tag }[];
}

/** A sentence gets errors of the type, if it can take any; a pair brings its own. Throws if it is too long. */
export function exampleOf(numbered: SearchedEntry, type: ProbeType, seed: number, setup: TranslatingSetup): Example {
  const { entry } = numbered;
  const clean = cleanSentence(entry, setup.tagger);
  const { language } = clean;
  const { words, ...framed } = frameText(
    setup,
    entry.kind === "pair" ? entry.noisy : errorsOf(numbered, clean, type, seed).text,
  );

  const texts = textsOf(words);
  const labels = texts.map(() => 0);
  const errors: Example["errors"] = [];
  const { differences } = alignWords(textsOf(clean.words), texts, language);
  for (const { kind, noisy, clean: word, cleanText, noisyText } of differences) {
    const ofType =
      entry.kind === "sentence" ||
      type ===
        (isSearched(type)
          ? typeNamed(entry.type ?? "")
          : classifyError(cleanText, noisyText, clean.tags[word], language));
    if (kind !== "replaced" || !ofType) continue;
    labels[noisy] = errorLabel(type, cleanText, noisyText, language);
    errors.push({ word: noisy, tag: clean.tags[word] });
  }
  return { ...framed, texts, labels, errors };
}
