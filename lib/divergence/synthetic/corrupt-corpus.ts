import { seededRandom, shuffled } from "../../base/random.ts";
import type { ParallelCorpus, ParallelPair } from "../../corpus/pairs.ts";
import { corruptPair, equivalent, type TaggedPair, type TaggedSide } from "./corrupt.ts";
import type { CorruptionResources } from "./resources.ts";
import type { CorruptionType } from "./types.ts";

export const SYNTHETIC_VERSION = 1;
const PHRASE_SENTENCES = 10_000;
const PHRASE_SENTENCE_LENGTH = 1_000;

/** One line of `errata diverge make`. docs/divergence-training.md describes it. */
export interface SyntheticPair extends TaggedPair {
  version: typeof SYNTHETIC_VERSION;
  line: number;
  /** Null unless the pair was corrupted. */
  type: CorruptionType | null;
  /** The source before it was corrupted. */
  original?: Omit<TaggedSide, "tags">;
  /** Why a pair that was drawn could not be corrupted. */
  unchanged?: string;
  /** Why the line is no usable pair. */
  fault?: string;
}

export interface CorruptionPlan {
  /** A pair takes one of these at random, of those that it can. */
  types: CorruptionType[];
  /** Each pair's chance of being drawn. The pairs of a smaller share are among those of a larger. */
  share: number;
  seed: number;
}

export function syntheticPair(pair: ParallelPair, plan: CorruptionPlan, resources: CorruptionResources): SyntheticPair {
  const { line, fault } = pair;
  const clean: SyntheticPair = { version: SYNTHETIC_VERSION, line, type: null, ...equivalent(pair) };
  if (fault) return { ...clean, fault };
  const random = seededRandom("divergence", plan.seed, line);
  if (random() >= plan.share) return clean;

  const reasons = new Set<string>();
  for (const type of shuffled(plan.types, random)) {
    const result = corruptPair(pair, type, `${plan.seed} ${line}`, resources);
    if ("reason" in result) reasons.add(result.reason);
    else return { ...clean, type, ...result, original: { text: clean.source.text, words: clean.source.words } };
  }
  return { ...clean, unchanged: [...reasons].sort().join("; ") };
}

/** A sample spread evenly over the corpus, so that memory does not grow with it. */
export async function* phraseSample(corpus: ParallelCorpus): AsyncGenerator<string> {
  const stride = Math.ceil(corpus.count / PHRASE_SENTENCES);
  let index = 0;
  for await (const { source, fault } of corpus.pairs()) {
    // A slice of a string would keep the whole chunk of the file alive.
    if (index++ % stride === 0 && !fault && source.length <= PHRASE_SENTENCE_LENGTH) yield structuredClone(source);
  }
}
