import { mean, sum, tabulate } from "../base/arrays.ts";
import { dot, type Matrix, row } from "../base/matrix.ts";

/** A linear classifier. Class 0 is "clean" and its logit is fixed at 0, so there is one row for each error class. */
export interface Probe {
  weights: Matrix;
  bias: number[];
}

/** Writes the probability of each class into `into`. */
export function classProbabilities({ weights, bias }: Probe, state: Float32Array, into: Float64Array): Float64Array {
  let highest = (into[0] = 0);
  for (let k = 0; k < weights.rows; k++) {
    into[k + 1] = dot(row(weights, k), state) + bias[k];
    highest = Math.max(highest, into[k + 1]);
  }
  let total = 0;
  for (let k = 0; k < into.length; k++) total += into[k] = Math.exp(into[k] - highest);
  for (let k = 0; k < into.length; k++) into[k] /= total;
  return into;
}

function probabilities(probe: Probe, state: Float32Array): Float64Array {
  return classProbabilities(probe, state, new Float64Array(probe.weights.rows + 1));
}

/** 1 - P(clean). */
export function probeScore(probe: Probe, state: Float32Array): number {
  return 1 - probabilities(probe, state)[0];
}

export function predictClass(probe: Probe, state: Float32Array): number {
  const values = probabilities(probe, state);
  return values.indexOf(Math.max(...values));
}

/** Counts of words, by true class and then by predicted class. */
export type Confusion = number[][];

export function emptyConfusion(classes: number): Confusion {
  return tabulate(classes, () => new Array<number>(classes).fill(0));
}

export interface Detection {
  precision: number;
  recall: number;
  f1: number;
}

/** Pooled over words, then averaged over the error classes. A class that is never true nor predicted is left out. */
export function detection(confusion: Confusion): Detection {
  const classes = confusion
    .map((predictions, k) => ({
      hits: predictions[k],
      actual: sum(predictions),
      predicted: sum(confusion.map((counts) => counts[k])),
    }))
    .filter(({ actual, predicted }, k) => k > 0 && actual + predicted > 0);
  if (classes.length === 0) return { precision: 0, recall: 0, f1: 0 };
  return {
    precision: mean(classes.map(({ hits, predicted }) => hits / (predicted || 1))),
    recall: mean(classes.map(({ hits, actual }) => hits / (actual || 1))),
    f1: mean(classes.map(({ hits, actual, predicted }) => (2 * hits) / (actual + predicted))),
  };
}

/** How far an error word's score must lie above the clean word's to count as noticed. */
export const NOTICE_MARGIN = 0.2;

/** The first state at which the score is over 0.5 and clearly above the clean word's; null if there is none. */
export function firstNoticed(scores: readonly number[], cleanScores: readonly number[]): number | null {
  const state = scores.findIndex((score, index) => score > 0.5 && score - cleanScores[index] >= NOTICE_MARGIN);
  return state < 0 ? null : state;
}
