import type { Intervention, Whole } from "./intervention.ts";

/** One sentence to encode. */
export interface Sequence extends Intervention {
  ids: readonly number[];
  /** For BERT: the token at which the second sentence of a pair starts. If left out, all are of the first. */
  secondSegment?: number;
  /** The words to sweep, each as its token positions. */
  swept?: readonly (readonly number[])[];
  /**
   * The only tokens whose last state will be read; the others' is NaN. If left out, all. A causal model
   * instead gives every state up to the last of these or of the swept ones, and none after it.
   */
  read?: readonly number[];
}

/** Its other fields, as `interventionOf` gives those. */
export function inputOf({ ids, secondSegment, swept, read }: Sequence): Whole<Omit<Sequence, keyof Intervention>> {
  return { ids, secondSegment, swept, read };
}
