import { tabulate } from "../../base/arrays.ts";
import { wordDistance } from "../../maths/distance.ts";
import type { Encoded } from "../../model/encoding.ts";
import { isMasked, type Mask } from "../../model/mask.ts";
import { AS_PUBLISHED, type Representation } from "./representation.ts";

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

/** A layer's unmasked heads from the highest value down, counted from 1. Ties go to the lowest head. */
export function rankHeads(values: readonly number[], layer: number, mask: Mask): number[] {
  return tabulate(values.length, (index) => index + 1)
    .filter((head) => !isMasked(mask, layer, head))
    .sort((a, b) => values[b - 1] - values[a - 1]);
}

export function measureRepair(
  { clean, noisy, cleanWord, noisyWord, swept }: Comparison,
  mask: Mask,
  representation: Representation = AS_PUBLISHED,
): Repair {
  const right = clean.states.map((_, state) => representation.of(clean, cleanWord, state));
  const wrong = noisy.states.map((_, state) => representation.of(noisy, noisyWord, state));
  const distance = wrong.map((values, state) => wordDistance(values, right[state]));

  // By layer, then head. Null for a head that is zeroed already, whose values are known exactly.
  const withoutHead = noisy.sweeps.map((sweeps, index) =>
    tabulate(sweeps[swept].attention.rows, (head) =>
      isMasked(mask, index + 1, head + 1) ? null : representation.without(sweeps[swept], head, index + 1),
    ),
  );
  const influence = withoutHead.map((heads, index) =>
    heads.map((values) => (values ? wordDistance(values, wrong[index + 1]) : 0)),
  );
  const robustness = withoutHead.map((heads, index) =>
    heads.map((values) => (values ? wordDistance(values, right[index + 1]) : distance[index + 1])),
  );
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
