import { tabulate } from "../../base/arrays.ts";
import { isMasked, type Mask } from "../mask.ts";

/** What is done to the encoder as it reads one sentence. */
export interface Intervention {
  mask?: Mask;
}

/** All that an intervention does at one layer. Passes share their layers for as long as these are equal. */
export interface Effect {
  /** By head, what its output is multiplied by. */
  keep: number[];
}

export function effectAt({ mask = [] }: Intervention, layer: number, heads: number): Effect {
  return { keep: tabulate(heads, (head) => (isMasked(mask, layer, head + 1) ? 0 : 1)) };
}

export type Whole<T> = { [Field in keyof Required<T>]: T[Field] };

/** Its own fields, apart from whatever carries them. A field that is missing here does not compile. */
export function interventionOf({ mask }: Intervention): Whole<Intervention> {
  return { mask };
}
