import { transpose } from "d3";
import { sum, tabulate } from "../../base/arrays.ts";
import type { Estimated } from "../../figures/figure.ts";
import type { Interval } from "../../maths/moments.ts";
import { studentT } from "../../maths/student.ts";
import type { ShownStudy } from "../shown.ts";
import type { StudyResult } from "../study-file.ts";
import { type BlockMeasure, BLOCKS } from "../sums/blocks-file.ts";
import { DEPTHS, overDepth } from "./depth.ts";

/** A measure of `n` error words. */
export interface DepthCurve {
  n: number;
  /** By depth. */
  points: Estimated[];
}

export interface OwnCurve extends DepthCurve {
  /** By depth, then block: how far each block pulls the mean. Absent if the study has no blocks. */
  pulls?: number[][];
  /** By block. */
  isFilled?: boolean[];
}

const around = (value: number, margin: number | null): Estimated => ({
  value,
  interval: margin === null ? null : [value - margin, value + margin],
});

const marginOf = (interval: Readonly<Interval> | null): number | null => interval && (interval[1] - interval[0]) / 2;

/** Blocks hold different sentences, so they are independent. Null with fewer than two. */
function marginOfPulls(pulls: readonly number[], isFilled: readonly boolean[]): number | null {
  const count = isFilled.filter(Boolean).length;
  if (count < 2) return null;
  return studentT(count - 1) * Math.sqrt((sum(pulls.map((pull) => pull * pull)) * count) / (count - 1));
}

function fromBlocks(results: readonly StudyResult[], measure: BlockMeasure): OwnCurve | null {
  const groups = results.map(({ byBlock }) => byBlock![measure]);
  const pooled = (read: (group: (typeof groups)[number]) => number[]): number[] =>
    tabulate(BLOCKS, (block) => sum(groups.map((group) => read(group)[block])));
  const [counts, weights] = [pooled(({ n }) => n), pooled((group) => group.weights)];
  const weight = sum(weights);
  if (weight <= 0) return null;
  const byState = groups[0].totals.map((_, state) => pooled(({ totals }) => totals[state]));
  const byDepth = transpose<number>(transpose<number>(byState).map((curve) => overDepth(curve)));
  const means = byDepth.map((totals) => sum(totals) / weight);
  const pulls = byDepth.map((totals, step) =>
    totals.map((total, block) => (total - means[step] * weights[block]) / weight),
  );
  const isFilled = counts.map((count) => count > 0);
  const points = means.map((value, step) => around(value, marginOfPulls(pulls[step], isFilled)));
  return { n: sum(counts), points, pulls, isFilled };
}

/** Between two states, the straight line between their margins is an upper bound. */
function fromCurves({ n, distance, paired }: StudyResult, measure: BlockMeasure): OwnCurve | null {
  const [count, values, intervals] =
    measure === "distance"
      ? [n, distance.meanWord, distance.interval]
      : [paired?.n, paired?.beyond, paired?.beyondInterval];
  if (measure === "nextWord" || !values || values.includes(null)) return null;
  const margins = overDepth(intervals!.map(marginOf));
  return { n: count!, points: overDepth(values).map((value, step) => around(value!, margins[step])) };
}

/** Pools the groups, which the study must have. Null if it did not measure that, or cannot pool them. */
export function curveOf(study: ShownStudy, groups: readonly string[], measure: BlockMeasure): OwnCurve | null {
  const results = groups.map((group) => study.results[group]);
  if (results.every(({ byBlock }) => byBlock)) return fromBlocks(results, measure);
  return results.length === 1 ? fromCurves(results[0], measure) : null;
}

/** The first less the second. Paired, what a block does to both models cancels. */
export function differenceOf(first: OwnCurve, second: OwnCurve, isPaired: boolean): DepthCurve {
  function margin(step: number): number | null {
    const [a, b] = [first, second].map(({ points }) => marginOf(points[step].interval));
    if (a === null || b === null) return null;
    if (!isPaired) return Math.hypot(a, b);
    return marginOfPulls(
      first.pulls![step].map((pull, block) => pull - second.pulls![step][block]),
      first.isFilled!.map((isFilled, block) => isFilled || second.isFilled![block]),
    );
  }
  return {
    n: Math.min(first.n, second.n),
    points: DEPTHS.map((_, step) => around(first.points[step].value - second.points[step].value, margin(step))),
  };
}
