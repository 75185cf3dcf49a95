import { dot, type Matrix, row } from "../../base/matrix.ts";
import type { LazyTensor } from "../checkpoint/checkpoint.ts";
import type { Framed } from "../encoding.ts";
import { logAddExp } from "../engine/decoder/output-layer.ts";
import type { PredictingBlueprint } from "./families/family.ts";

// Rounding can spare the distances and still spoil a prediction. A Llama's last layers cancel its first token's huge
// state, for one, and what is left of that state predicts the first word.

/** From a sentence's last state to the surprisal of each token after its first. */
export type SurprisalsOf = (sentence: Framed, state: Matrix) => number[];

/** The tokens that these sentences use, with their rows of a table. They are read in the order in which they are stored. */
export async function usedRows(table: LazyTensor, sentences: readonly Framed[]): Promise<Map<number, Float32Array>> {
  const [, width] = table.shape;
  const rows = new Map<number, Float32Array>();
  for (const id of [...new Set(sentences.flatMap(({ ids }) => ids))].sort((a, b) => a - b))
    rows.set(id, await table.read(id * width, width));
  return rows;
}

/** The choice is among the sentences' own tokens, which costs a hundredth of the whole vocabulary's and errs alike. */
export async function trialSurprisals(
  { table, scale }: PredictingBlueprint["output"],
  sentences: readonly Framed[],
): Promise<SurprisalsOf> {
  const rows = await usedRows(table, sentences);
  return ({ ids }, state) =>
    ids.slice(1).map((next, token) => {
      const logit = (weights: Float32Array): number => scale * dot(weights, row(state, token));
      return [...rows.values()].map(logit).reduce(logAddExp) - logit(rows.get(next)!);
    });
}
