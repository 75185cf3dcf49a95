import { group } from "d3";
import { mapValues, tabulate } from "../../../base/arrays.ts";
import { binOf, emptyHistogram, quantile, QUANTILES } from "../../../maths/histogram.ts";
import { emptyMoments, intervalOf, meanOf, type Moments, observe, shareIntervalOf } from "../../../maths/moments.ts";
import type { GridShape } from "../../../model/mask.ts";
import type { RepairResult, StudyResult } from "../../study-file.ts";
import { byName, meanCurve } from "../../sums/group-result.ts";
import { emptyPairedTallies, QUANTILE_BINS, tallyGap } from "../../sums/tallies.ts";
import type { Entry } from "./entry.ts";
import { type Block, curveAt, numberAt, type Numbers } from "./numbers.ts";

// The parts of a study's result that its rows can give.

type Entries = readonly Entry[];

/** Leaves out what a row lacks. */
function eachNumber(block: Block, entries: Entries, use: (value: number, place: number) => void): void {
  for (const { index } of entries) {
    for (let place = 0; place < block.width; place++) {
      const value = numberAt(block, index, place);
      if (!Number.isNaN(value)) use(value, place);
    }
  }
}

function momentsOf(block: Block, entries: Entries): Moments[] {
  const moments = tabulate(block.width, emptyMoments);
  eachNumber(block, entries, (value, place) => observe(moments[place], value));
  return moments;
}

export interface RowCurves extends Pick<RepairResult, "control" | "agreement" | "agreementInterval"> {
  n: number;
  distance: Pick<RepairResult["distance"], "meanWord" | "interval" | "quantiles">;
  paired: Omit<NonNullable<RepairResult["paired"]>, "specificGain" | "specificGainInterval"> | null;
  calibrated: Pick<NonNullable<StudyResult["calibrated"]>, "recall" | "recallInterval"> | null;
}

function pairedOf(entries: Entries, { distance, control }: Numbers, shape: GridShape): RowCurves["paired"] {
  const tallies = emptyPairedTallies(shape);
  for (const { index, kind } of entries) {
    if (!Number.isNaN(numberAt(control, index)))
      tallyGap(tallies, curveAt(distance, index), curveAt(control, index), kind === "replaced");
  }
  const { n, meanWord: gap, interval: gapInterval } = meanCurve(tallies.gap);
  const { beyond } = tallies;
  return n > 0 ? { n, gap, gapInterval, beyond: beyond.map(meanOf), beyondInterval: beyond.map(intervalOf) } : null;
}

/** Needs at least one row. */
export function curvesOf(entries: Entries, numbers: Numbers, shape: GridShape): RowCurves {
  const histograms = tabulate(shape.layers + 1, () => emptyHistogram(QUANTILE_BINS));
  eachNumber(numbers.distance, entries, (value, state) => histograms[state][binOf(value, QUANTILE_BINS)]++);
  const quantiles = mapValues(QUANTILES, (share) => histograms.map((histogram) => quantile(histogram, share)));
  const { n, ...distance } = meanCurve(momentsOf(numbers.distance, entries));
  const control = meanCurve(momentsOf(numbers.control, entries));
  const [flags, agreement] = [momentsOf(numbers.flagged, entries), momentsOf(numbers.agrees, entries)];
  const recall = meanCurve(flags);
  return {
    n,
    distance: { ...distance, quantiles },
    control: control.n > 0 ? control : null,
    paired: pairedOf(entries, numbers, shape),
    calibrated: recall.n > 0 ? { recall: recall.meanWord, recallInterval: flags.map(shareIntervalOf) } : null,
    agreement: agreement.map(meanOf),
    agreementInterval: agreement.map(shareIntervalOf),
  };
}

export interface RowHeads extends Pick<RepairResult["heads"], "gain" | "robustnessShare"> {
  n: number;
  gainInterval: RepairResult["heads"]["intervals"]["gain"];
}

/** By layer, then head: of how many rows it is the Robustness Head. */
export function headCountsOf(entries: Entries, numbers: Numbers, { layers, heads }: GridShape): number[][] {
  const counts = tabulate(layers, () => tabulate(heads, () => 0));
  eachNumber(numbers.robustnessHeads, entries, (head, layer) => counts[layer][head - 1]++);
  return counts;
}

/** Needs at least one row. */
export function headsOf(entries: Entries, numbers: Numbers, shape: GridShape): RowHeads {
  const { layers, heads } = shape;
  const moments = momentsOf(numbers.gain, entries);
  const gain = tabulate(layers, (layer) => meanCurve(moments.slice(layer * heads, (layer + 1) * heads)));
  return {
    n: entries.length,
    gain: gain.map(({ meanWord }) => meanWord),
    gainInterval: gain.map(({ interval }) => interval),
    robustnessShare: headCountsOf(entries, numbers, shape).map((counts) => counts.map((n) => n / entries.length)),
  };
}

/** Commonest first. */
export function replacementsOf(entries: Entries, { distance }: Numbers): RepairResult["replacements"] {
  return [...group(entries, ({ replacement }) => replacement)]
    .flatMap(([name, own]) => (name === undefined ? [] : [{ name, ...meanCurve(momentsOf(distance, own)) }]))
    .sort((a, b) => b.n - a.n || byName(a, b));
}
