import { mapValues, sum, tabulate } from "../../base/arrays.ts";
import type { Estimate } from "../../maths/bootstrap.ts";
import { type Jackknifed, pairedDifference, seedInterval } from "../../maths/seed-interval.ts";
import { atStep, binsIn, type Counts, measuresOf } from "./counts.ts";
import type { ExperimentResult } from "./experiment-file.ts";
import { MEASURE_NAMES, type Prefix, TIME_STEPS } from "./measures.ts";
import { BINS } from "./metrics/calibration.ts";
import { addCounts, checkComparable, type Tally } from "./tally.ts";
import { MOST_DIGITS } from "./wording.ts";

/** With fewer tokens in any run, a time step or a bin is left blank. */
const LEAST_TOKENS = 10;

/** For each seed: something of the whole test set, and of it without each group. */
type Samples<T> = { whole: T; without: T[] }[];

function samplesOf(seeds: readonly Tally[], beams: number): Samples<Counts> {
  return seeds.map(({ groups }) => {
    const own = groups.get(beams)!;
    const whole = addCounts(own);
    return { whole, without: own.map((group) => whole.map((count, index) => count - group[index])) };
  });
}

function over<A, B>(samples: Samples<A>, read: (sample: A) => B): Samples<B> {
  return samples.map(({ whole, without }) => ({ whole: read(whole), without: without.map(read) }));
}

function estimate(runs: readonly Jackknifed[], [least, most] = [-Infinity, Infinity]): Estimate | null {
  const found = seedInterval(runs);
  const kept = (value: number): number => Number(Math.min(most, Math.max(least, value)).toFixed(MOST_DIGITS));
  return Number.isFinite(found.low) ? mapValues(found, kept) : null;
}

function byStep(samples: Samples<Counts>, prefix: Prefix): (Estimate | null)[] {
  const reached = tabulate(TIME_STEPS, (step) => over(samples, (counts) => atStep(counts, prefix, step)));
  return reached
    .filter((step) => step.every(({ whole }) => whole.sentences >= LEAST_TOKENS))
    .map((step) =>
      estimate(
        over(step, ({ confidence }) => confidence),
        [0, 100],
      ),
    );
}

function reliability(samples: Samples<Counts>): ExperimentResult["reliability"] {
  const binned = over(samples, binsIn);
  return tabulate(BINS, (bin) => {
    const sizes = binned.map(({ whole }) => whole[bin].tokens);
    const accuracies = over(binned, (bins) => (100 * bins[bin].correct) / bins[bin].tokens);
    return { tokens: sum(sizes), accuracy: Math.min(...sizes) < LEAST_TOKENS ? null : estimate(accuracies, [0, 100]) };
  });
}

/** A result for each beam size, from one tally for each seed. A baseline has as many. */
export function resultsOf(test: string, seeds: readonly Tally[], baseline?: readonly Tally[]): ExperimentResult[] {
  checkComparable([...seeds, ...(baseline ?? [])]);
  return [...seeds[0].groups.keys()].map((beams) => {
    const samples = samplesOf(seeds, beams);
    const [own, other] = [samples, samplesOf(baseline ?? [], beams)].map((one) => {
      const measured = over(one, measuresOf);
      return mapValues(MEASURE_NAMES, (_, measure) => over(measured, (values) => values[measure]));
    });
    return {
      test,
      beams,
      measures: mapValues(own, (runs) => estimate(runs, [0, 100])),
      differences: baseline && mapValues(own, (runs, measure) => estimate(pairedDifference(runs, other[measure]))),
      byStep: { reference: byStep(samples, "reference"), own: byStep(samples, "own") },
      reliability: reliability(samples),
    };
  });
}
