import { row } from "../../base/matrix.ts";
import type { PartOutputs } from "../encoding.ts";
import { FEED_FORWARD, isMasked, type Mask, type Part, partsOf } from "../mask.ts";

/** One part's output, taken from another pass. */
export interface PartPatch extends Part {
  /** By token, a row of the part's layer in that pass, with all its heads. A token with none keeps its own output. */
  rows: readonly (Float32Array | undefined)[];
}

/** What is done to the encoder as it reads one sentence. */
export interface Intervention {
  mask?: Mask;
  /** By layer, the one row that masked parts give. If left out, they give zero. */
  means?: readonly PartOutputs[];
  patch?: PartPatch;
}

/** All that an intervention does at one layer. Passes share their layers for as long as these are equal. */
export interface Effect {
  /** What each head's output is multiplied by, and then the feed-forward block's. */
  keep: number[];
  means?: PartOutputs;
  patch?: PartPatch;
}

export function effectAt({ mask = [], means, patch }: Intervention, layer: number, heads: number): Effect {
  const keep = partsOf(layer, heads).map(({ head }) => (isMasked(mask, layer, head) ? 0 : 1));
  return {
    keep,
    means: keep.includes(0) ? means?.[layer - 1] : undefined,
    patch: patch?.layer === layer ? patch : undefined,
  };
}

/** The row that takes the place of a part's output at a token, if any does. A masked part is never patched. */
export function standInFor({ keep, means, patch }: Effect, part: number, token: number): Float32Array | undefined {
  const isBlock = part === keep.length - 1;
  if (keep[part] === 0) return means && row(isBlock ? means.feedForward : means.heads, 0);
  return patch?.head === (isBlock ? FEED_FORWARD : part + 1) ? patch.rows[token] : undefined;
}

export type Whole<T> = { [Field in keyof Required<T>]: T[Field] };

/** Its own fields, apart from whatever carries them. A field that is missing here does not compile. */
export function interventionOf({ mask, means, patch }: Intervention): Whole<Intervention> {
  return { mask, means, patch };
}
