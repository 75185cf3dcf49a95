import { z } from "zod";
import { parseVersioned } from "../parse.ts";
import { DEFAULT_LANGUAGE, LANGUAGES, type Language } from "./languages.ts";
import { bestIndex, featuresAt, spellingOf, tagByScript } from "./tagger-features.ts";
import { TAGS, type Tag } from "./tags.ts";

export interface Tagger {
  language: Language;
  tag(words: string[]): Tag[];
  /** The share of its test set's tokens that it tags rightly. */
  accuracy: number;
}

/** `weights[i]` belongs to `features[i]`, and alternates an index into TAGS with that tag's weight. */
export interface TaggerWeights {
  features: string[];
  weights: number[][];
}

export const TAGGER_VERSION = 1;

const taggerFile = z
  .object({
    version: z.literal(TAGGER_VERSION),
    language: z.enum(LANGUAGES).default(DEFAULT_LANGUAGE),
    credit: z.string(),
    accuracy: z.number().min(0).max(1),
    features: z.array(z.string()),
    weights: z.array(z.array(z.number())),
  })
  .refine((file) => file.features.length === file.weights.length, {
    path: ["weights"],
    error: "not one row for each feature",
  });

export type TaggerFile = z.infer<typeof taggerFile>;

export function parseTagger(json: unknown): Tagger {
  const file = parseVersioned(taggerFile, TAGGER_VERSION, json, "The tagger file");
  return { language: file.language, tag: tagWith(file), accuracy: file.accuracy };
}

/** Tags greedily, from left to right. */
export function tagWith({ features, weights }: TaggerWeights): Tagger["tag"] {
  const weightsOf = new Map(features.map((feature, index) => [feature, weights[index]]));
  const scores = new Float64Array(TAGS.length);

  function bestTag(present: string[]): Tag {
    scores.fill(0);
    for (const feature of present) {
      const row = weightsOf.get(feature);
      if (row) for (let i = 0; i < row.length; i += 2) scores[row[i]] += row[i + 1];
    }
    return TAGS[bestIndex(scores)];
  }

  return (words) => {
    const spellings = words.map(spellingOf);
    const tags: Tag[] = [];
    words.forEach((word, index) => tags.push(tagByScript(word) ?? bestTag(featuresAt(spellings, index, tags))));
    return tags;
  };
}
