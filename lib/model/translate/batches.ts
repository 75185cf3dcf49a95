import type { Network } from "../pack/manifest.ts";

/** A step reads every weight once, whatever its rows. Beyond this many, more rows gain nothing. */
const MAX_ROWS = 256;
/** For the keys and values of a batch's sources. Those of its translations come to about twice as much. */
const SOURCE_BYTES = 64e6;

/** Groups sentences of like length, so that little is padding and they finish at about the same step. */
export function planBatches(
  lengths: readonly number[],
  beams: number,
  { layers, heads, headSize }: Network,
): number[][] {
  const tokens = SOURCE_BYTES / (2 * layers * heads * headSize * Float32Array.BYTES_PER_ELEMENT);
  const longestFirst = [...lengths.keys()].sort((a, b) => lengths[b] - lengths[a]);
  const batches: number[][] = [];
  while (longestFirst.length > 0) {
    batches.push(longestFirst.splice(0, Math.ceil(Math.min(MAX_ROWS / beams, tokens / lengths[longestFirst[0]]))));
  }
  return batches;
}
