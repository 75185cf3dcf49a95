import type { Judge } from "../judge.ts";
import type { PairEncoder } from "./pair-encoder.ts";
import { cosine } from "./pooling.ts";
import { readPairs } from "./reading.ts";

/** The cosine of the two sentences' embeddings, each the mean of the last layer over all its tokens. */
export function similarityJudge(encoder: PairEncoder): Judge<{ score: number }> {
  return (pairs) =>
    readPairs(encoder, { form: "aligned", layers: [] }, pairs, ([source, target]) => ({
      score: cosine(source.embedding, target.embedding),
    }));
}
