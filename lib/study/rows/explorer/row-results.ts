import { group } from "d3";
import { mapValues, tabulate } from "../../../base/arrays.ts";
import { binOf, emptyHistogram, quantile, QUANTILES } from "../../../maths/histogram.ts";
import { emptyMoments, intervalOf, meanOf, type Moments, observe, shareIntervalOf } from "../../../maths/moments.ts";
import type { GridShape } from "../../../model/mask.ts";
import type { RepairResult, StudyResult } from "../../study-file.ts";
import { byName, meanCurve } from "../../sums/group-result.ts";
import { emptyPairedTallies, QUANTILE_BINS, tallyGap } from "../../sums/tallies.ts";
import type { ExplorerRow, Form } from "./file.ts";

// The parts of a study's result that its rows can give. Each needs at least one row.

type Rows = readonly ExplorerRow[];

/** By place along the curves. These loops are plain, since they run over every row at each move of a brush. */
function momentsOf(curves: readonly (readonly number[])[]): Moments[] {
  const moments = curves[0].map(emptyMoments);
  for (const curve of curves) for (let place = 0; place < curve.length; place++) observe(moments[place], curve[place]);
  return moments;
}

export interface RowCurves extends Pick<RepairResult, "control" | "agreement" | "agreementInterval"> {
  n: number;
  distance: Pick<RepairResult["distance"], "meanWord" | "interval" | "quantiles">;
  paired: Omit<NonNullable<RepairResult["paired"]>, "specificGain" | "specificGainInterval"> | null;
  calibrated: Pick<NonNullable<StudyResult["calibrated"]>, "recall" | "recallInterval"> | null;
}

function pairedOf(rows: Rows, form: Form, shape: GridShape): RowCurves["paired"] {
  const tallies = emptyPairedTallies(shape);
  for (const { kind, [form]: own } of rows)
    if (own.control) tallyGap(tallies, own.distance, own.control, kind === "replaced");
  const { n, meanWord: gap, interval: gapInterval } = meanCurve(tallies.gap);
  const { beyond } = tallies;
  return n > 0 ? { n, gap, gapInterval, beyond: beyond.map(meanOf), beyondInterval: beyond.map(intervalOf) } : null;
}

function recallOf(rows: Rows, { layers }: GridShape): RowCurves["calibrated"] {
  const flags = tabulate(layers + 1, emptyMoments);
  for (const { calibrated } of rows)
    if (calibrated)
      for (let state = 0; state <= layers; state++) observe(flags[state], Number(calibrated[state] > 0.5));
  const { n, meanWord } = meanCurve(flags);
  return n > 0 ? { recall: meanWord, recallInterval: flags.map(shareIntervalOf) } : null;
}

export function curvesOf(rows: Rows, form: Form, shape: GridShape): RowCurves {
  const repairs = rows.map((row) => row[form]);
  const histograms = tabulate(shape.layers + 1, () => emptyHistogram(QUANTILE_BINS));
  const agreement = tabulate(shape.layers, emptyMoments);
  for (const { distance, robustnessHeads, explored } of repairs) {
    for (let state = 0; state <= shape.layers; state++) histograms[state][binOf(distance[state], QUANTILE_BINS)]++;
    for (let layer = 0; layer < shape.layers; layer++) {
      const head = robustnessHeads[layer];
      if (head !== null) observe(agreement[layer], Number(head === explored.influentialHeads[layer]));
    }
  }
  const { n, ...distance } = meanCurve(momentsOf(repairs.map((repair) => repair.distance)));
  const controls = repairs.map(({ control }) => control).filter((control) => control !== null);
  return {
    n,
    distance: {
      ...distance,
      quantiles: mapValues(QUANTILES, (share) => histograms.map((one) => quantile(one, share))),
    },
    control: controls.length > 0 ? meanCurve(momentsOf(controls)) : null,
    paired: pairedOf(rows, form, shape),
    calibrated: recallOf(rows, shape),
    agreement: agreement.map(meanOf),
    agreementInterval: agreement.map(shareIntervalOf),
  };
}

export interface RowHeads extends Pick<RepairResult["heads"], "gain" | "robustnessShare"> {
  n: number;
  gainInterval: RepairResult["heads"]["intervals"]["gain"];
}

/** By layer, then head: of how many rows it is the Robustness Head. */
export function headCountsOf(rows: Rows, form: Form, { layers, heads }: GridShape): number[][] {
  const counts = tabulate(layers, () => tabulate(heads, () => 0));
  for (const { [form]: own } of rows) own.robustnessHeads.forEach((head, layer) => head && counts[layer][head - 1]++);
  return counts;
}

export function headsOf(rows: Rows, form: Form, shape: GridShape): RowHeads {
  const grids = rows.map((row) => row[form].explored.gain);
  const gain = tabulate(shape.layers, (layer) => meanCurve(momentsOf(grids.map((grid) => grid[layer]))));
  return {
    n: rows.length,
    gain: gain.map(({ meanWord }) => meanWord),
    gainInterval: gain.map(({ interval }) => interval),
    robustnessShare: headCountsOf(rows, form, shape).map((heads) => heads.map((count) => count / rows.length)),
  };
}

/** Commonest first. */
export function replacementsOf(rows: Rows, form: Form): RepairResult["replacements"] {
  return [...group(rows, ({ replacement }) => replacement)]
    .flatMap(([name, own]) =>
      name === undefined ? [] : [{ name, ...meanCurve(momentsOf(own.map((row) => row[form].distance))) }],
    )
    .sort((a, b) => b.n - a.n || byName(a, b));
}
