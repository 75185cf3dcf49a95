import { extent, scaleLinear } from "d3";
import { tabulate } from "../../../base/arrays.ts";
import type { Ink, LineChart, Range, Series } from "../../../figures/figure.ts";
import type { Estimate } from "../../../maths/bootstrap.ts";
import { PAPER_CORRUPTIONS } from "../../synthetic/types.ts";
import { SYSTEMS } from "../conditions.ts";
import { type Experiment, type ExperimentCondition, type ExperimentResult, resultOf } from "../experiment-file.ts";
import { describeTest, describeTraining } from "../wording.ts";

/** An experiment, on one of its test sets and at one of its beam sizes. */
export interface Slice {
  experiment: Experiment;
  test: string;
  beams: number;
}

/** What the experiment lacks is replaced by its first test set or its widest beam. */
export function sliceOf(experiment: Experiment, wanted: { test?: string; beams?: number }): Slice {
  const test = (experiment.tests.find(({ name }) => name === wanted.test) ?? experiment.tests[0]).name;
  return {
    experiment,
    test,
    beams: experiment.beams.find((size) => size === wanted.beams) ?? experiment.beams.at(-1)!,
  };
}

export function resultIn({ test, beams }: Slice, condition: ExperimentCondition): ExperimentResult {
  return resultOf(condition, test, beams);
}

export function isCompared({ baseline, conditions }: Experiment): boolean {
  return baseline !== undefined && conditions.length > 1;
}

/** The baseline is black in both experiments. */
const TYPE_INKS: readonly Ink[] = ["a", "b", "c"];
const SYSTEM_INKS: readonly Ink[] = ["e", "c", "d", "b", "a"];

export function inkOf({ system, type }: Pick<ExperimentCondition, "system" | "type">): Ink {
  return type ? TYPE_INKS[PAPER_CORRUPTIONS.indexOf(type)] : system ? SYSTEM_INKS[SYSTEMS.indexOf(system)] : "d";
}

/** Of a sweep, the clean run and each type at its highest share. More lines could not be told apart. */
export function drawnConditions({ conditions }: Experiment): ExperimentCondition[] {
  return conditions.filter(({ type, share = 0 }) => !conditions.some((one) => one.type === type && one.share! > share));
}

export function seriesOf(name: string, ink: Ink, estimates: readonly (Estimate | null | undefined)[]): Series {
  return {
    name,
    ink,
    dash: "solid",
    values: estimates.map((estimate) => estimate?.value ?? null),
    intervals: estimates.map((estimate) => (estimate ? [estimate.low, estimate.high] : null)),
  };
}

/** A curve for each condition. Their intervals are much alike and would hide each other, so only the first is shaded. */
export function curves(slice: Slice, read: (result: ExperimentResult) => (Estimate | null)[]): Series[] {
  const conditions = drawnConditions(slice.experiment);
  const shaded = conditions.find(({ name }) => name === slice.experiment.baseline) ?? conditions[0];
  const all = conditions.map((condition) => read(resultIn(slice, condition)));
  const steps = Math.max(...all.map(({ length }) => length));
  return conditions.map((condition, index) => ({
    ...seriesOf(
      condition.name,
      inkOf(condition),
      tabulate(steps, (step) => all[index][step]),
    ),
    unshaded: condition !== shaded,
  }));
}

/** Round ends about every value and shaded interval. */
export function domainOf(series: readonly Series[]): Range {
  const ends = series.flatMap(({ values, intervals = [], unshaded }) => [
    ...values,
    ...(unshaded ? [] : intervals.flat()),
  ]);
  const [low = 0, high = 0] = extent(ends, (value) => value);
  const [first, last] = scaleLinear([low, high > low ? high : low + 1], [])
    .nice(5)
    .domain();
  return [first, last];
}

export function chartOf(
  { experiment, test, beams }: Slice,
  chart: Pick<LineChart, "id" | "title" | "reading" | "steps" | "stepsName" | "valueName" | "series"> &
    Partial<LineChart>,
): LineChart {
  const shaded = chart.series.find(({ unshaded }) => unshaded === false);
  return {
    kind: "lines",
    context: [...describeTraining(experiment), describeTest(experiment, test, beams)],
    domain: domainOf(chart.series),
    downward: false,
    digits: 1,
    bands: [],
    notes: [],
    legend: shaded ? [{ symbol: "band", ink: shaded.ink, layers: 1, label: `${shaded.name}, 95% interval` }] : [],
    ...chart,
    id: `${experiment.kind}-${chart.id}`,
  };
}
