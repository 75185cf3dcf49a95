import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { DEFAULT_LANGUAGE, type Language, LANGUAGES } from "../languages.ts";
import { type Tag, TAGS } from "../tags.ts";
import { cuesOf } from "./cues.ts";
import { bestIndex, featuresAt, spellingOf, tagByScript } from "./features.ts";
import { type Lexicon, readLexicon, type StoredLexicon } from "./lexicon.ts";
import { scorerOf, sparseWeights, type SparseWeights } from "./perceptron.ts";
import { type CueWeights, searchTags, weighed } from "./search.ts";

export interface Tagger {
  language: Language;
  tag(words: string[]): Tag[];
  /** A word that it knows only from its treebank has the entry "". */
  lexicon: Lexicon;
  /** The share of its test set's tokens that it tags rightly. */
  accuracy: number;
}

export const TAGGER_VERSION = 2;

// A reading so far behind almost never wins, and most of the search would go to such readings.
const MARGIN = 150;

/** A feature's name is a cue's, then a tab and the view of the history unless that is 0. */
export interface TaggerWeights extends SparseWeights {
  lexicon: StoredLexicon;
}

const taggerFile = sparseWeights
  .safeExtend({
    version: z.literal([1, TAGGER_VERSION]),
    lexicon: z.record(z.string(), z.string()).optional(),
    language: z.enum(LANGUAGES).default(DEFAULT_LANGUAGE),
    credit: z.string(),
    accuracy: z.number().min(0).max(1),
  })
  .refine(({ version, lexicon }) => version === 1 || lexicon, { path: ["lexicon"], error: "missing" });

export type TaggerFile = z.infer<typeof taggerFile>;

export function parseTagger(json: unknown): Tagger {
  const file = parseVersioned(taggerFile, TAGGER_VERSION, json, "The tagger file");
  const { lexicon: stored, language, accuracy } = file;
  const tag = stored ? tagWith({ ...file, lexicon: stored }) : tagGreedilyWith(file);
  const met = file.features.flatMap((feature) => /^(?:T?w|m) ([^\t]+)/.exec(feature)?.[1] ?? []);
  const lexicon = new Map([...met.map((word) => [word, ""] as const), ...readLexicon(stored ?? {})]);
  return { language, tag, lexicon, accuracy };
}

export function tagWith({ features, weights, lexicon: stored }: TaggerWeights): Tagger["tag"] {
  const lexicon = readLexicon(stored);
  const byCue = new Map<string, CueWeights>();
  features.forEach((feature, index) => {
    const [cue, view = 0] = feature.split("\t");
    const rows = byCue.get(cue) ?? [];
    rows[Number(view)] = weights[index];
    byCue.set(cue, rows);
  });
  const none: CueWeights = [];

  return (words) => {
    const sentence = weighed(cuesOf(words, lexicon), (cue) => byCue.get(cue) ?? none);
    return searchTags(sentence, words.map(tagByScript), MARGIN).map((index) => TAGS[index]);
  };
}

/** A file of version 1 is read from left to right, with no search. */
function tagGreedilyWith(weights: SparseWeights): Tagger["tag"] {
  const score = scorerOf(weights, TAGS.length);
  const bestTag = (features: string[]): Tag => TAGS[bestIndex(score(features))];

  return (words) => {
    const spellings = words.map(spellingOf);
    const tags: Tag[] = [];
    words.forEach((word, index) => tags.push(tagByScript(word) ?? bestTag(featuresAt(spellings, index, tags))));
    return tags;
  };
}
