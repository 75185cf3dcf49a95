import { mapValues, tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { corpusScores, sumStatistics, type Metric, type Scores, type Statistics } from "./scores.ts";

export interface BootstrapOptions {
  /** Left out, 1. */
  seed?: number;
  /** Left out, 1,000. */
  resamples?: number;
  /** The share of the resamples that the interval holds. Left out, 0.95. */
  confidence?: number;
}

/** The first system's corpus score less the second's, with its percentile interval. */
export interface ScoreDifference {
  difference: number;
  low: number;
  high: number;
}

/** A value on the whole sample, with its percentile interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Resamples `length` sentences. The same seed and length give the same resamples. */
export function bootstrap<K extends string>(
  length: number,
  measure: (sentences: number[]) => Record<K, number>,
  { seed = 1, resamples = 1000, confidence = 0.95 }: BootstrapOptions = {},
): Record<K, Estimate> {
  const random = seededRandom("bootstrap", seed);
  const resampled = tabulate(resamples, () => measure(tabulate(length, () => Math.floor(random() * length))));
  const outside = Math.floor((resamples * (1 - confidence)) / 2);
  return mapValues(measure(tabulate(length, (sentence) => sentence)), (value, key) => {
    const sorted = Float64Array.from(resampled, (values) => values[key]).sort();
    return { value, low: sorted[outside], high: sorted[resamples - 1 - outside] };
  });
}

/** The paired bootstrap (Koehn 2004): each resample takes the same sentences from both systems. */
export function pairedBootstrap(
  first: readonly Statistics[],
  second: readonly Statistics[],
  options?: BootstrapOptions,
): Record<Metric, ScoreDifference> {
  const { length } = first;
  if (length === 0 || length !== second.length) {
    throw new RangeError(`Cannot pair ${length} sentences with ${second.length}.`);
  }

  function differenceOn(sentences: number[]): Scores {
    const [a, b] = [first, second].map((system) => corpusScores(sumStatistics(sentences.map((i) => system[i]))));
    return mapValues(a, (score, metric) => score - b[metric]);
  }

  return mapValues(bootstrap(length, differenceOn, options), ({ value, ...ends }) => ({ difference: value, ...ends }));
}
