import { tabulate } from "../base/arrays.ts";
import { groupBy } from "../base/group-by.ts";
import { dot } from "../base/matrix.ts";
import { type Random, shuffled } from "../base/random.ts";

/** One use of a word, right or wrong. */
export interface Sample {
  state: Float32Array;
  isWrong: boolean;
  /** Training meets as many right as wrong uses of each stratum, so that the stratum alone tells it nothing. */
  stratum: string;
}

const TRAINING = {
  epochs: 6,
  /** Divided by the width, which is a standardised state's squared length. It falls to 0 over the training. */
  learningRate: 0.5,
  weightDecay: 0.05,
  /** The standard deviation that rounding the weights adds to a logit. */
  roundingNoise: 0.03,
};

/** Centres each group and divides each dimension by its deviation within the groups, in place. Returns the deviations. */
function standardise(groups: readonly (readonly Sample[])[], width: number): Float64Array {
  const count = groups.flat().length;
  const variances = new Float64Array(width);
  for (const group of groups) {
    const mean = new Float64Array(width);
    for (const { state } of group) for (let i = 0; i < width; i++) mean[i] += state[i] / group.length;
    for (const { state } of group) for (let i = 0; i < width; i++) variances[i] += (state[i] -= mean[i]) ** 2 / count;
  }
  const deviations = variances.map(Math.sqrt);
  for (const { state } of groups.flat()) for (let i = 0; i < width; i++) state[i] /= deviations[i] || 1;
  return deviations;
}

/** Each epoch draws others of a stratum's commoner class. */
function balanced(group: readonly Sample[], random: Random): Sample[] {
  return [...groupBy(group, ({ stratum }) => stratum).values()].flatMap((stratum) => {
    const classes = [true, false].map((isWrong) => stratum.filter((sample) => sample.isWrong === isWrong));
    const count = Math.min(...classes.map(({ length }) => length));
    return classes.flatMap((samples) => shuffled(samples, random).slice(0, count));
  });
}

/**
 * Logistic regression with one weight vector for each group of uses.
 * A vector is the sum of a part that all groups learn together and a part of its own. It is returned for states as they
 * were, in whole numbers, and with no bias or scale, since a threshold sets both. The samples' states are overwritten.
 */
export function trainBalanced(groups: readonly (readonly Sample[])[], width: number, random: Random): Float32Array[] {
  const { epochs, learningRate, weightDecay, roundingNoise } = TRAINING;
  const deviations = standardise(groups, width);
  const shared = new Float32Array(width);
  const parts = tabulate(groups.length, () => ({ own: new Float32Array(width), bias: 0 }));

  for (let epoch = 0; epoch < epochs; epoch++) {
    const draws = groups.flatMap((group, g) => balanced(group, random).map((sample) => ({ sample, part: parts[g] })));
    shuffled(draws, random).forEach(({ sample: { state, isWrong }, part }, step) => {
      const { own } = part;
      const rate = (learningRate / width) * (1 - (epoch + step / draws.length) / epochs);
      const logit = dot(shared, state) + dot(own, state) + part.bias;
      const change = rate * (Number(isWrong) - 1 / (1 + Math.exp(-logit)));
      const kept = 1 - rate * weightDecay;
      for (let i = 0; i < width; i++) {
        shared[i] = kept * shared[i] + change * state[i];
        own[i] = kept * own[i] + change * state[i];
      }
      part.bias += change;
    });
  }

  // Rounding errs evenly within half a unit, so its variance is a twelfth of the unit's square.
  const unit = roundingNoise / (Math.hypot(...deviations) / Math.sqrt(12));
  return parts.map(({ own }) =>
    own.map((value, i) => (deviations[i] ? Math.round((value + shared[i]) / deviations[i] / unit) : 0)),
  );
}
