import { sum, tabulate } from "../../base/arrays.ts";
import { seededRandom } from "../../base/random.ts";
import { SMALLEST_GAP } from "../../sentence/measures/controls.ts";
import { type Blocks, BLOCKS, type BlockSums } from "./blocks-file.ts";

/** Small enough that the sum of half a billion keys is exact. */
const KEY_RANGE = 2 ** 24;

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
