import type { Survey } from "../divergence/survey.ts";
import { DIVERGENT_ABOVE } from "../divergence/scored-pair.ts";
import { counted, percent } from "../format.ts";
import { roundMax } from "./axes.ts";
import type { LineChart } from "./figure.ts";

export const SPREAD_TITLE = "How are its scores spread?";
/** On a shorter axis, the ticks would be fractions of a pair. */
const LEAST_PAIRS = 5;

export function spreadFigure(
  { name, total, scored, divergent, faultCount, histogram }: Survey,
  encoder = "",
): LineChart {
  const edge = (bin: number): string => (bin / histogram.length).toFixed(1);
  const counts = (above: boolean): (number | null)[] =>
    histogram.map((count, bin) => (bin / histogram.length >= DIVERGENT_ABOVE === above ? count : null));
  const pairs = scored + faultCount < total ? `the first ${counted(scored, "pair")}` : counted(scored, "pair");
  return {
    kind: "lines",
    id: "divergence-scores",
    title: SPREAD_TITLE,
    reading: `Of ${pairs} of ${name}, the tagger calls ${divergent.toLocaleString("en")} divergent (${percent(divergent / scored)}).`,
    context: [`The divergence tagger over ${encoder}`],
    steps: histogram.map((_, bin) => ({ label: edge(bin + 1), name: `Scores from ${edge(bin)} to ${edge(bin + 1)}` })),
    stepsName: "score, up to",
    valueName: "pairs",
    domain: [0, roundMax([LEAST_PAIRS, ...histogram])],
    series: [
      { name: "equivalent", ink: "clean", dash: "solid", values: counts(false) },
      { name: "divergent", ink: "noisy", dash: "solid", values: counts(true) },
    ],
    bars: true,
    downward: false,
    digits: 0,
    bands: [],
    notes: [],
    legend: [],
  };
}
