import type { TaggedSide } from "./synthetic/corrupt.ts";

/** A score runs from 0 to 1. It is the sigmoid of a logit's distance from its threshold, so the line is here for every tagger. */
export const DIVERGENT_ABOVE = 0.5;

export interface ScoredSide extends TaggedSide {
  scores: number[];
}

export interface ScoredPair {
  divergent: boolean;
  score: number;
  source: ScoredSide;
  target: ScoredSide;
}

/** The places of a side's DIV words. */
export function divergentWords({ tags }: TaggedSide): number[] {
  return tags.flatMap((tag, word) => (tag === "DIV" ? word : []));
}

/** A side of a pair that has a fault. */
export function untagged(text: string): ScoredSide {
  return { text, words: [], tags: [], scores: [] };
}
