/** A score runs from 0 to 1. It is the sigmoid of a logit less its threshold, so the line is here for every tagger. */
export const DIVERGENT_ABOVE = 0.5;

export interface TaggedSide {
  text: string;
  words: string[];
  tags: ("EQ" | "DIV")[];
  scores: number[];
}

export interface TaggedPair {
  divergent: boolean;
  score: number;
  source: TaggedSide;
  target: TaggedSide;
}
