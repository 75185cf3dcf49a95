import { mean, sum } from "../base/arrays.ts";
import type { Estimate } from "./bootstrap.ts";
import { studentT } from "./student.ts";

/** One run's value on the whole test set, and with each group of its sentences left out in turn. */
export interface Jackknifed {
  whole: number;
  without: readonly number[];
}

function squaredSpread(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

/**
 * The mean over seeds, with a 95% interval for other seeds and other sentences at once. The two variances are added, and
 * their degrees of freedom joined as by Satterthwaite (1946). One seed leaves only the sentences' variance.
 */
export function seedInterval(runs: readonly Jackknifed[]): Estimate {
  const [seeds, groups] = [runs.length, runs[0].without.length];
  const value = mean(runs.map(({ whole }) => whole));
  const means = runs[0].without.map((_, group) => mean(runs.map(({ without }) => without[group])));
  const parts = [{ variance: (squaredSpread(means) * (groups - 1)) / groups, degrees: groups - 1 }];
  if (seeds > 1) {
    parts.push({ variance: squaredSpread(runs.map(({ whole }) => whole)) / (seeds - 1) / seeds, degrees: seeds - 1 });
  }
  const total = sum(parts.map(({ variance }) => variance));
  const degrees = total ** 2 / sum(parts.map((part) => part.variance ** 2 / part.degrees));
  const reach = total > 0 ? studentT(degrees) * Math.sqrt(total) : total;
  return { value, low: value - reach, high: value + reach };
}

/** Seed by seed and group by group, so that what the two share cancels. */
export function pairedDifference(first: readonly Jackknifed[], second: readonly Jackknifed[]): Jackknifed[] {
  return first.map(({ whole, without }, seed) => ({
    whole: whole - second[seed].whole,
    without: without.map((value, group) => value - second[seed].without[group]),
  }));
}
