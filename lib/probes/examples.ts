import type { Framed } from "../model/encoding.ts";
import type { CorpusEntry } from "../corpus/entry.ts";
import { UserError } from "../base/errors.ts";
import type { ProbeType } from "../noise/error-types.ts";
import { classifyError, drawError, errorLabel } from "../noise/inject.ts";
import type { Attempt } from "../noise/morpheus/morpheus.ts";
import type { Setup } from "../sentence/analyzer.ts";
import { alignWords } from "../text/align.ts";
import { type Sentence, tagSentence } from "../text/sentence.ts";
import type { Tagger } from "../text/tagger/tagger.ts";
import type { Tag } from "../text/tags.ts";
import { splitWords, textsOf } from "../text/words.ts";

/** `reference` is its translation, if the corpus came with references. */
export type ReferencedEntry = CorpusEntry & { reference?: string };

export type UsableEntry = Exclude<ReferencedEntry, { kind: "skipped" }>;

export interface NumberedEntry {
  entry: UsableEntry;
  /** Among the usable entries, from 1. Draws are seeded by it, so blank lines and titles change none. */
  ordinal: number;
  /** What MORPHEUS made of the sentence, or why it could not search. */
  attack?: Attempt | UserError;
}

export function checkReference({ reference }: UsableEntry): void {
  if (reference === "") throw new UserError("Its reference is blank.");
}

/** For a sentence that has been through `withAttacks`. Throws a UserError if it could not be attacked. */
export function attackOf({ entry, attack }: NumberedEntry): Attempt {
  checkReference(entry);
  if (attack instanceof UserError) throw attack;
  return attack!;
}

export function cleanTextOf(entry: UsableEntry): string {
  return entry.kind === "pair" ? entry.clean : entry.text;
}

/** With the corpus's own tags, if it has any. */
export function cleanSentence(entry: UsableEntry, tagger: Tagger): Sentence {
  const clean = tagSentence(cleanTextOf(entry), tagger);
  return entry.kind === "sentence" && entry.tags ? { ...clean, tags: entry.tags } : clean;
}

/** A noisy sentence with each word's probe class. */
export interface Example extends Framed {
  texts: string[];
  labels: number[];
  /** Each error word, with its clean counterpart's tag. */
  errors: { word: number; tag: Tag }[];
}

/** A sentence gets errors of the type, if it can take any; a pair brings its own. Throws if it is too long. */
export function exampleOf(numbered: NumberedEntry, type: ProbeType, seed: number, setup: Setup): Example {
  const { entry, ordinal } = numbered;
  const { model, direction, tagger } = setup;
  const clean = cleanSentence(entry, tagger);
  function injected(): string {
    if (type === "morpheus") return attackOf(numbered).text;
    return drawError(clean, type, seed, ordinal).text;
  }
  const text = entry.kind === "pair" ? entry.noisy : injected();
  const { language } = tagger;
  const words = splitWords(text, language);
  const framed = model.frame({ text, words }, direction);

  const texts = textsOf(words);
  const labels = texts.map(() => 0);
  const errors: Example["errors"] = [];
  const { differences } = alignWords(textsOf(clean.words), texts, language);
  for (const { kind, noisy, clean: word, cleanText, noisyText } of differences) {
    const ofType =
      entry.kind === "sentence" ||
      type === (type === "morpheus" ? entry.type : classifyError(cleanText, noisyText, clean.tags[word], language));
    if (kind !== "replaced" || !ofType) continue;
    labels[noisy] = errorLabel(type, cleanText, noisyText, language);
    errors.push({ word: noisy, tag: clean.tags[word] });
  }
  return { ...framed, texts, labels, errors };
}
