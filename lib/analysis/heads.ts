import { tabulate } from "../arrays.ts";
import { wordDistance } from "./distance.ts";
import { type Encoded, lastToken } from "./encoding.ts";
import { isMasked, type Mask } from "./mask.ts";
import { row } from "./matrix.ts";

/** The repair of one error word. Grids are by layer, then head. */
export interface Repair {
  /** By state. */
  distance: number[];
  influence: number[][];
  robustness: number[][];
  gain: number[][];
  excessGain: number[][];
  /** By layer, counted from 1; null where every head is masked. */
  influentialHeads: (number | null)[];
  robustnessHeads: (number | null)[];
}

/** A noisy word, the clean word that it is compared with, and its place among the noisy pass's swept words. */
export interface Comparison {
  clean: Encoded;
  noisy: Encoded;
  cleanWord: number;
  noisyWord: number;
  swept: number;
}

export function wordState(sentence: Encoded, word: number, state: number): Float32Array {
  return row(sentence.states[state], lastToken(sentence, word));
}

/** A layer's unmasked heads from the highest value down, counted from 1. Ties go to the lowest head. */
export function rankHeads(values: readonly number[], layer: number, mask: Mask): number[] {
  return tabulate(values.length, (index) => index + 1)
    .filter((head) => !isMasked(mask, layer, head))
    .sort((a, b) => values[b - 1] - values[a - 1]);
}

export function distanceCurve({ clean, noisy, cleanWord, noisyWord }: Omit<Comparison, "swept">): number[] {
  return noisy.states.map((_, state) =>
    wordDistance(wordState(noisy, noisyWord, state), wordState(clean, cleanWord, state)),
  );
}

export function measureRepair(comparison: Comparison, mask: Mask): Repair {
  const { clean, noisy, cleanWord, noisyWord, swept } = comparison;
  const distance = distanceCurve(comparison);

  /** How far the word lies from a reference word without each head; `ifMasked` is exact for a head already zeroed. */
  function withoutEachHead(reference: Encoded, word: number, ifMasked: (layer: number) => number): number[][] {
    return noisy.sweeps.map((sweeps, index) => {
      const layer = index + 1;
      const { withoutHead } = sweeps[swept];
      const target = wordState(reference, word, layer);
      return tabulate(withoutHead.rows, (head) =>
        isMasked(mask, layer, head + 1) ? ifMasked(layer) : wordDistance(row(withoutHead, head), target),
      );
    });
  }
  const influence = withoutEachHead(noisy, noisyWord, () => 0);
  const robustness = withoutEachHead(clean, cleanWord, (layer) => distance[layer]);
  const gain = robustness.map((heads, index) => heads.map((value) => value - distance[index + 1]));
  const excessGain = gain.map((heads, index) =>
    heads.map((value, head) => value - (1 - distance[index + 1]) * influence[index][head]),
  );
  const best = (grid: number[][]): (number | null)[] =>
    grid.map((values, index) => rankHeads(values, index + 1, mask)[0] ?? null);

  return {
    distance,
    influence,
    robustness,
    gain,
    excessGain,
    influentialHeads: best(influence),
    robustnessHeads: best(robustness),
  };
}
