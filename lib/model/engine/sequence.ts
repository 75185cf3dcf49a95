import type { Intervention } from "./intervention.ts";

/** One sentence to encode. */
export interface Sequence extends Intervention {
  ids: readonly number[];
  /** For BERT: the token at which the second sentence of a pair starts. If left out, all are of the first. */
  secondSegment?: number;
  /** The words to sweep, each as its token positions. */
  swept?: readonly (readonly number[])[];
  /** The only tokens whose last state will be read; the others' is NaN. If left out, all. */
  read?: readonly number[];
}

type Whole<T> = { [Field in keyof Required<T>]: T[Field] };

/** A sequence's own fields, apart from whatever carries them. A field that is missing here does not compile. */
export function partsOf({
  ids,
  secondSegment,
  swept,
  read,
  mask,
}: Sequence): [Whole<Omit<Sequence, keyof Intervention>>, Whole<Intervention>] {
  return [{ ids, secondSegment, swept, read }, { mask }];
}
