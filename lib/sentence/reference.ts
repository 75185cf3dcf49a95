import { z } from "zod";
import { mean } from "../base/arrays.ts";
import type { Encoded } from "../model/encoding.ts";
import { frameText, type Model } from "../model/model.ts";
import type { Task } from "../model/task.ts";
import { measureRepair, rankHeads } from "./measures/heads.ts";

const numbers = z.array(z.number());
const grid = z.array(numbers);

/** What training/errata_training/reference/method.py computes for two sentences that differ in one word. */
export const referenceSchema = z.object({
  clean: z.string(),
  noisy: z.string(),
  mask: z.array(z.object({ layer: z.int(), head: z.int() })),
  ids: numbers,
  cleanIds: numbers,
  errorTokens: numbers,
  /** state × token × width. */
  states: z.array(grid),
  /** From the error word: layer × head × token. */
  attention: z.array(grid),
  /** layer × head × width. */
  withoutHead: z.array(grid),
  distance: numbers,
  influence: grid,
  robustness: grid,
  /** Of a causal model: each token's but the first's, in nats. */
  surprisal: numbers.optional(),
});

export type Reference = z.infer<typeof referenceSchema>;

/** Each is the largest difference. For `states` and `sweep`, it is relative to the state's largest value. */
export type Differences = Record<"states" | "sweep" | "attention" | "distance" | "influence" | "robustness", number> & {
  /** Of a causal model, in nats. */
  surprisal?: number;
};

export interface Comparison {
  /** Null if the ids differ, since no other number is then comparable. */
  differences: Differences | null;
  /** The share of layers that have PyTorch's Robustness Head. */
  sameHeads: number;
}

/** NaN, which fails any bound, if the sizes differ. */
function largest(actual: ArrayLike<number>, expected: number[]): number {
  if (actual.length !== expected.length) return NaN;
  return expected.reduce((worst, value, index) => Math.max(worst, Math.abs(value - actual[index])), 0);
}

function largestRelative(actual: ArrayLike<number>, expected: number[]): number {
  return largest(actual, expected) / expected.reduce((top, value) => Math.max(top, Math.abs(value)), 0);
}

/** Runs the reference's sentences, from their text, and says how far the result lies from PyTorch's. */
export async function compareWithReference(model: Model, task: Task, reference: Reference): Promise<Comparison> {
  const { mask } = reference;
  const [clean, noisy] = [reference.clean, reference.noisy].map((text) => {
    return frameText({ model, task }, text);
  });
  const word = noisy.words.findIndex(({ text }, index) => text !== clean.words[index].text);
  const ours = [clean.ids, noisy.ids, noisy.wordTokens[word]];
  const theirs = [reference.cleanIds, reference.ids, reference.errorTokens];
  if (JSON.stringify(ours) !== JSON.stringify(theirs)) return { differences: null, sameHeads: 0 };

  const passes = await model.encoder.encode([clean, { ...noisy, mask, swept: [noisy.wordTokens[word]] }]);
  const [cleanPass, noisyPass] = [clean, noisy].map((framed, index): Encoded => ({ ...framed, ...passes[index] }));
  const repair = measureRepair(
    { clean: cleanPass, noisy: noisyPass, cleanWord: word, noisyWord: word, swept: 0 },
    mask,
  );
  const { states, sweeps } = noisyPass;
  const worst = (expected: number[][][], difference: (index: number, values: number[]) => number): number =>
    Math.max(...expected.map((values, index) => difference(index, values.flat())));

  const surprisals = await model.predictor?.surprisals([{ ids: noisy.ids, state: states.at(-1)! }]);
  const heads = reference.robustness.map((values, index) => rankHeads(values, index + 1, mask)[0]);
  return {
    differences: {
      states: worst(reference.states, (state, values) => largestRelative(states[state].data, values)),
      sweep: worst(reference.withoutHead, (layer, values) =>
        largestRelative(sweeps[layer][0].withoutHead.data, values),
      ),
      attention: worst(reference.attention, (layer, values) => largest(sweeps[layer][0].attention.data, values)),
      distance: largest(repair.distance, reference.distance),
      influence: largest(repair.influence.flat(), reference.influence.flat()),
      robustness: largest(repair.robustness.flat(), reference.robustness.flat()),
      ...(surprisals && { surprisal: largest(surprisals[0].slice(1), reference.surprisal ?? []) }),
    },
    sameHeads: mean(heads.map((head, layer) => Number(head === repair.robustnessHeads[layer]))),
  };
}
