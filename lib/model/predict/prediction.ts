import { greatest } from "d3";
import type { Matrix } from "../../base/matrix.ts";
import type { Prediction } from "../engine/decoder/output-layer.ts";

/** The prediction after one token. */
export interface Question {
  state: Matrix;
  token: number;
  /** Tokens whose logits are wanted, however low. */
  named?: readonly number[];
}

/** Each answer has at least the `count` likeliest tokens. */
export type Predict = (questions: readonly Question[], count: number) => Promise<Prediction[]>;

export function likeliest({ logits }: Prediction): number {
  return greatest(logits, ([, logit]) => logit)![0];
}

/** The likeliest first. */
export function ranked({ logits }: Prediction): number[] {
  return [...logits.keys()].sort((a, b) => logits.get(b)! - logits.get(a)!);
}

/** A token that was neither named nor among the likeliest counts as having none. */
export function chanceOf({ logits, logTotal }: Prediction, token: number): number {
  return Math.exp((logits.get(token) ?? -Infinity) - logTotal);
}
