import { mapValues, sum, tabulate } from "../../base/arrays.ts";
import { rankCorrelation } from "../../maths/correlation.ts";
import { binOf, emptyHistogram, type Histogram, quantile, QUANTILES } from "../../maths/histogram.ts";
import { countOf, emptyMoments, intervalOf, meanOf, type Moments, observe } from "../../maths/moments.ts";
import type { GridShape } from "../../model/mask.ts";
import { TAGS } from "../../text/tags.ts";
import type { TracedError } from "./trace-errors.ts";
import { FURTHEST, type Mean, OFFSETS, type Traced } from "./trace-file.ts";

/** Damage spans orders of magnitude, so its histogram is of the logarithm, between these powers of ten. */
const [LOWEST_POWER, HIGHEST_POWER] = [-4, 3];
const BINS = 700;

/** One group's sums, which shards add number by number. */
export interface TraceTallies {
  damage: Moments;
  histogram: Histogram;
  control: Moments;
  gap: Moments;
  /** By state, then offset. */
  byOffset: Moments[][];
  /** In the order of `TAGS`, then by state. */
  byTag: Moments[][];
  occurrences: number[];
  /** By state. */
  byWord: Moments[];
  byOthers: Moments[];
  /** By layer, then part. */
  protection: Moments[][];
  foretold: Moments;
}

export function emptyTraceTallies({ layers, heads }: GridShape): TraceTallies {
  const row = (length: number): Moments[] => tabulate(length, emptyMoments);
  return {
    damage: emptyMoments(),
    histogram: emptyHistogram(BINS),
    control: emptyMoments(),
    gap: emptyMoments(),
    byOffset: tabulate(layers + 1, () => row(OFFSETS)),
    byTag: TAGS.map(() => row(layers + 1)),
    occurrences: TAGS.map(() => 0),
    byWord: row(layers + 1),
    byOthers: row(layers + 1),
    protection: tabulate(layers, () => row(heads + 1)),
    foretold: emptyMoments(),
  };
}

/** `gain` is by layer, then head. */
export function tallyTrace(tallies: TraceTallies, traced: TracedError, gain: number[][]): void {
  const { damage, control, word, tags, patched, alone, knockedOut } = traced;
  observe(tallies.damage, damage);
  tallies.histogram[binOf(Math.max(0, Math.log10(damage) - LOWEST_POWER) / (HIGHEST_POWER - LOWEST_POWER), BINS)]++;
  if (control !== null) {
    observe(tallies.control, control);
    observe(tallies.gap, control - damage);
  }

  // A share is of the summed damage, so that an error which does almost none cannot swing the mean.
  function observeRestored(moments: Moments, state: number, words: number[]): void {
    if (words.length > 0)
      observe(moments, sum(words.map((each) => damage - patched[state][each])), damage * words.length);
  }
  const words = [...tags.keys()];
  const columnOf = (each: number): number => FURTHEST + Math.max(-FURTHEST, Math.min(FURTHEST, each - word));
  tallies.byOffset.forEach((columns, state) =>
    columns.forEach((moments, column) =>
      observeRestored(
        moments,
        state,
        words.filter((each) => columnOf(each) === column),
      ),
    ),
  );
  TAGS.forEach((tag, index) => {
    const tagged = words.filter((each) => each !== word && tags[each] === tag);
    tallies.occurrences[index] += tagged.length;
    tallies.byTag[index].forEach((moments, state) => observeRestored(moments, state, tagged));
  });
  alone?.forEach((left, state) => {
    observe(tallies.byWord[state], left);
    observe(tallies.byOthers[state], patched[state][word]);
  });

  knockedOut.forEach((parts, layer) =>
    parts.forEach((left, part) => observe(tallies.protection[layer][part], left - damage)),
  );
  const correlation = rankCorrelation(
    gain.flat(),
    knockedOut.flatMap((parts) => parts.slice(0, -1)),
  );
  if (correlation !== null) observe(tallies.foretold, correlation);
}

export function tracedResult(tallies: TraceTallies): Traced {
  const read = (moments: Moments): Mean => ({ value: meanOf(moments), interval: intervalOf(moments) });
  const overTags = <T>(value: (index: number) => T): Record<string, T> =>
    Object.fromEntries(TAGS.flatMap((tag, index) => (tallies.occurrences[index] > 0 ? [[tag, value(index)]] : [])));
  const { damage, control, gap, byWord, byOthers } = tallies;
  return {
    n: countOf(damage),
    damage: read(damage),
    quantiles: mapValues(
      QUANTILES,
      (share) => 10 ** (LOWEST_POWER + (HIGHEST_POWER - LOWEST_POWER) * quantile(tallies.histogram, share)),
    ),
    control: countOf(control) > 0 ? { n: countOf(control), damage: read(control), gap: read(gap) } : null,
    restoredByOffset: tallies.byOffset.map((columns) => columns.map(read)),
    restoredByTag: overTags((index) => tallies.byTag[index].map(read)),
    occurrences: overTags((index) => tallies.occurrences[index]),
    carried: countOf(byWord[0]) > 0 ? { byWord: byWord.map(read), byOthers: byOthers.map(read) } : null,
    protection: tallies.protection.map((parts) => parts.map(read)),
    foretold: read(tallies.foretold),
  };
}
