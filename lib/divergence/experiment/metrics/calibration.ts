import { sum, tabulate } from "../../../base/arrays.ts";

/** Equal spans of probability, as in InfECE (Wang et al. 2020). The last one includes 1. */
export const BINS = 20;

/** Rounded as in its authors' script, so that a probability on an edge falls on the same side. */
const LOWER_EDGES = tabulate(BINS, (bin) => bin * (1 / BINS));

/** For each bin: its tokens, the sum of their probabilities, and how many are correct. They add up over sentences. */
export const CALIBRATION_COUNTS = 3 * BINS;

export interface Bin {
  tokens: number;
  probabilities: number;
  correct: number;
}

export function calibrationCounts(probabilities: readonly number[], correct: readonly boolean[]): number[] {
  const counts = new Array<number>(CALIBRATION_COUNTS).fill(0);
  probabilities.forEach((probability, token) => {
    const first = 3 * LOWER_EDGES.findLastIndex((edge) => edge <= probability);
    counts[first]++;
    counts[first + 1] += probability;
    counts[first + 2] += Number(correct[token]);
  });
  return counts;
}

export function binsOf(counts: ArrayLike<number>): Bin[] {
  return tabulate(BINS, (bin) => ({
    tokens: counts[3 * bin],
    probabilities: counts[3 * bin + 1],
    correct: counts[3 * bin + 2],
  }));
}

/** From 0 to 1: the gap between confidence and accuracy in each bin, weighted by the bin's size. */
export function calibrationError(bins: readonly Bin[]): number {
  const gaps = bins.map(({ probabilities, correct }) => Math.abs(probabilities - correct));
  return sum(gaps) / sum(bins.map(({ tokens }) => tokens));
}
