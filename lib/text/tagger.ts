import * as z from "zod";
import { UserError } from "../errors.ts";
import { bestIndex, featuresAt, spellingOf, tagByScript } from "./tagger-features.ts";
import { TAGS, type Tag } from "./tags.ts";

export interface Tagger {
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
    credit: z.string(),
    accuracy: z.number().min(0).max(1),
    features: z.array(z.string()),
    weights: z.array(z.array(z.number())),
  })
  .refine((file) => file.features.length === file.weights.length, { path: ["weights"], error: "Not one a feature" });

export type TaggerFile = z.infer<typeof taggerFile>;

export function parseTagger(json: unknown): Tagger {
  const parsed = taggerFile.safeParse(json);
  if (!parsed.success) {
    const { path, message } = parsed.error.issues[0];
    throw new UserError(`This is not a tagger file of version ${TAGGER_VERSION} (${[...path, message].join(": ")}).`);
  }
  return { tag: tagWith(parsed.data), accuracy: parsed.data.accuracy };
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
