import { z } from "zod";
import { parseVersioned } from "../parse.ts";
import { DEFAULT_LANGUAGE, LANGUAGES, type Language } from "./languages.ts";
import { scorerOf, sparseWeights, type SparseWeights } from "./perceptron.ts";
import { bestIndex, featuresAt, spellingOf, tagByScript } from "./tagger-features.ts";
import { TAGS, type Tag } from "./tags.ts";

export interface Tagger {
  language: Language;
  tag(words: string[]): Tag[];
  /** The share of its test set's tokens that it tags rightly. */
  accuracy: number;
}

export const TAGGER_VERSION = 1;

const taggerFile = sparseWeights.safeExtend({
  version: z.literal(TAGGER_VERSION),
  language: z.enum(LANGUAGES).default(DEFAULT_LANGUAGE),
  credit: z.string(),
  accuracy: z.number().min(0).max(1),
});

export type TaggerFile = z.infer<typeof taggerFile>;

export function parseTagger(json: unknown): Tagger {
  const file = parseVersioned(taggerFile, TAGGER_VERSION, json, "The tagger file");
  return { language: file.language, tag: tagWith(file), accuracy: file.accuracy };
}

/** Tags greedily, from left to right. */
export function tagWith(weights: SparseWeights): Tagger["tag"] {
  const score = scorerOf(weights, TAGS.length);
  const bestTag = (features: string[]): Tag => TAGS[bestIndex(score(features))];

  return (words) => {
    const spellings = words.map(spellingOf);
    const tags: Tag[] = [];
    words.forEach((word, index) => tags.push(tagByScript(word) ?? bestTag(featuresAt(spellings, index, tags))));
    return tags;
  };
}
