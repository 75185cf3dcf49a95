import { mean, sum } from "../../base/arrays.ts";

const SHARPNESS = 20;
export const FEATURES_A_LAYER = 5;

function transposed(grid: readonly number[][]): number[][] {
  return grid[0].map((_, column) => grid.map((values) => values[column]));
}

/** Of `SHARPNESS` times some cosines, which are too small to overflow. */
function softmax(cosines: number[]): number[] {
  const powers = cosines.map((cosine) => Math.exp(SHARPNESS * cosine));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/**
 * How well each word is matched in the other side: from the cosines of one layer, words × other words, to its five
 * features for this side's words and for the other's. docs/divergence-training.md defines them.
 */
export function alignmentFeatures(cosines: number[][]): number[][][] {
  const similarities = [cosines, transposed(cosines)];
  const choices = similarities.map((grid) => grid.map(softmax));
  return similarities.map((similarity, side) =>
    similarity.map((own, i) => {
      const [given, received] = [choices[side][i], choices[1 - side].map((choice) => choice[i])];
      const beside = (j: number): number => ((similarity[i - 1]?.[j - 1] ?? 0) + (similarity[i + 1]?.[j + 1] ?? 0)) / 2;
      return [
        Math.max(...own),
        mean(own),
        sum(given.map((share, j) => share * received[j])),
        Math.tanh(sum(received)),
        sum(given.map((share, j) => share * beside(j))),
      ];
    }),
  );
}
