import { z } from "zod";

// Sentences are dealt to a fixed number of blocks, and a study keeps each block's sums. Two studies of the same errors
// have the same blocks, so their difference can be taken block by block, with no rows and whatever the corpus's size.

/** A prime, so that a corpus whose sentences follow a pattern still spreads over all. */
export const BLOCKS = 31;

export const BLOCK_MEASURES = ["distance", "beyond", "nextWord"] as const;
export type BlockMeasure = (typeof BLOCK_MEASURES)[number];

/** A measure's mean is the sum of its totals over the sum of its weights. */
export interface BlockSums {
  /** By block: how many error words were measured. */
  n: number[];
  weights: number[];
  /** By state, then block. */
  totals: number[][];
}

export interface Blocks extends Record<BlockMeasure, BlockSums> {
  /** By block, the sum of its error words' keys. It is the same in two studies only if they measured the same errors. */
  keys: number[];
}

export function blocksSchema(layers: number): z.ZodType<Blocks> {
  const byBlock = z.array(z.number()).length(BLOCKS);
  const sums = z.object({ n: byBlock, weights: byBlock, totals: z.array(byBlock).length(layers + 1) });
  return z.object({ keys: byBlock, distance: sums, beyond: sums, nextWord: sums });
}
