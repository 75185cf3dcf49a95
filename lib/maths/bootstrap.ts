import { mapValues, tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";

export interface BootstrapOptions {
  /** Left out, 1. */
  seed?: number;
  /** Left out, 1,000. */
  resamples?: number;
  /** The share of the resamples that the interval holds. Left out, 0.95. */
  confidence?: number;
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
