import { sum } from "../base/arrays.ts";

/** Counts of values from 0 to 1 in equal bins. */
export type Histogram = number[];

/** Those that a study reports. */
export const QUANTILES = { p10: 0.1, p25: 0.25, p50: 0.5, p75: 0.75, p90: 0.9 };

export function emptyHistogram(bins: number): Histogram {
  return new Array<number>(bins).fill(0);
}

export function binOf(value: number, bins: number): number {
  return Math.min(Math.floor(value * bins), bins - 1);
}

/** The value below which `share` of the counts lie, to within one bin. The histogram may not be empty. */
export function quantile(histogram: Histogram, share: number): number {
  let remaining = share * sum(histogram);
  for (const [bin, count] of histogram.entries()) {
    if (count > 0 && remaining <= count) return (bin + remaining / count) / histogram.length;
    remaining -= count;
  }
  throw new RangeError("The histogram is empty.");
}
