import { z } from "zod";
import { sum, tabulate } from "../../base/arrays.ts";
import { seededRandom } from "../../base/random.ts";
import { SMALLEST_GAP } from "../../sentence/measures/controls.ts";

// Sentences are dealt to a fixed number of blocks, and a study keeps each block's sums. Two studies of the same errors
// have the same blocks, so their difference can be taken block by block, with no rows and whatever the corpus's size.

/** A prime, so that a corpus whose sentences follow a pattern still spreads over all. */
export const BLOCKS = 31;
/** Small enough that the sum of half a billion keys is exact. */
const KEY_RANGE = 2 ** 24;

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

export function emptyBlocks(layers: number): Blocks {
  const zeros = (): number[] => tabulate(BLOCKS, () => 0);
  const empty = (): BlockSums => ({ n: zeros(), weights: zeros(), totals: tabulate(layers + 1, zeros) });
  return { keys: zeros(), distance: empty(), beyond: empty(), nextWord: empty() };
}

export interface BlockPlace {
  block: number;
  key: number;
}

/** `identity` tells an error from all others in a way that no model has a part in. */
export function placeOf(ordinal: number, identity: readonly (string | number)[]): BlockPlace {
  return { block: ordinal % BLOCKS, key: Math.floor(seededRandom(...identity)() * KEY_RANGE) };
}

/** One error word's distances, by state. */
export interface BlockObservation {
  distance: readonly number[];
  /** Only for a replaced word. */
  control?: readonly number[];
  /** At the word after it: the distance in the control's sentence less that in the noisy one. */
  nextWord?: readonly number[];
}

export function tallyBlock(blocks: Blocks, { block, key }: BlockPlace, observed: BlockObservation): void {
  function add({ n, weights, totals }: BlockSums, curve: readonly number[], weight = 1): void {
    n[block]++;
    weights[block] += weight;
    curve.forEach((value, state) => (totals[state][block] += value));
  }
  const { distance, control, nextWord } = observed;
  blocks.keys[block] += key;
  add(blocks.distance, distance);
  if (nextWord) add(blocks.nextWord, nextWord);
  if (!control || control[0] < SMALLEST_GAP) return;
  const beyond = distance.map((value, state) => (distance[0] * control[state]) / control[0] - value);
  add(blocks.beyond, beyond, distance[0]);
}

/** Undefined unless they cover all `n` words, which those of an earlier release's shard do not. */
export function finishedBlocks(blocks: Blocks, n: number): Blocks | undefined {
  return sum(blocks.distance.n) === n ? blocks : undefined;
}
