import { quantile } from "d3";
import { tabulate } from "../../base/arrays.ts";
import { counted, percent } from "../../base/format.ts";
import type { LineChart, Range } from "../../figures/figure.ts";
import { binOf } from "../../maths/histogram.ts";
import { roundMax } from "../../sentence/figures/axes.ts";
import { findSlips } from "./slips.ts";
import type { Survey } from "./survey.ts";
import { isByScore, listReasons, type Reason, reasonAt } from "./verdict.ts";

export const SPREAD_TITLE = "What would a filter keep?";
export const COURSE_TITLE = "Where in the corpus?";

const BINS = 20;
/** On a shorter axis, the ticks would be fractions of a pair. */
const LEAST_PAIRS = 5;
const MOST_STRETCHES = 100;
const SLIPS_NAMED = 3;

const COMMON = { kind: "lines", downward: false, notes: [] } satisfies Partial<LineChart>;
const whole = (count: number): string => count.toLocaleString("en");

function spreadReading({ name, total, rows }: Survey, threshold: number): string {
  const counts: Partial<Record<Reason, number>> = {};
  let kept = 0;
  for (const row of rows) {
    const reason = reasonAt(row, threshold);
    if (reason) counts[reason] = (counts[reason] ?? 0) + 1;
    else kept++;
  }
  const pairs = `${rows.length < total ? "the first " : ""}${counted(rows.length, "pair")}`;
  const dropped = kept < rows.length ? ` It drops ${listReasons(counts)}.` : "";
  return `Of ${pairs} of ${name}, a threshold of ${threshold} keeps ${whole(kept)} (${percent(kept / rows.length)}).${dropped}`;
}

/** Every pair that has a score, against as many professional translations. */
export function spreadFigure(survey: Survey, threshold: number): LineChart {
  const { rows, scorer, translations } = survey;
  const scored = rows.filter(({ score }) => score !== null);
  const [kept, dropped, ruledOut] = tabulate(3, () => Array<number>(BINS).fill(0));
  for (const row of scored) {
    const counts = !isByScore(row) ? ruledOut : row.score! > threshold ? dropped : kept;
    counts[binOf(row.score!, BINS)]++;
  }
  const usual = translations?.length === BINS ? translations.map((share): Range => [0, share * scored.length]) : [];
  const edge = (bin: number): string => (bin / BINS).toFixed(2);
  const bandName = "as many professional translations";
  return {
    ...COMMON,
    id: "divergence-scores",
    title: SPREAD_TITLE,
    reading: spreadReading(survey, threshold),
    context: [`Scored by ${scorer}`],
    steps: kept.map((_, bin) => ({ label: edge(bin + 1), name: `Scores from ${edge(bin)} to ${edge(bin + 1)}` })),
    stepsName: "score, up to",
    valueName: "pairs",
    domain: [
      0,
      roundMax([LEAST_PAIRS, ...kept.map((count, bin) => count + dropped[bin] + ruledOut[bin]), ...usual.flat()]),
    ],
    series: [
      { name: "kept", ink: "clean", dash: "solid", values: kept },
      { name: "dropped by score", ink: "noisy", dash: "solid", values: dropped },
      { name: "dropped by a rule", ink: "muted", dash: "solid", values: ruledOut },
    ],
    bars: true,
    rule: { at: threshold, label: String(threshold) },
    digits: 0,
    bands: usual.length > 0 ? [{ name: bandName, ink: "text", ranges: usual }] : [],
    legend: usual.length > 0 ? [{ symbol: "band", ink: "text", layers: 1, label: bandName }] : [],
  };
}

function courseReading({ rows, safe }: Survey): string {
  const slips = findSlips(rows, safe).map(([first, last]) => `${whole(first)} to ${whole(last)}`);
  if (slips.length === 0) return "No long stretch of unrelated pairs: the two sides do not slip out of alignment.";
  const more = slips.length > SLIPS_NAMED ? [counted(slips.length - SLIPS_NAMED, "more place")] : [];
  const places = new Intl.ListFormat("en").format([...slips.slice(0, SLIPS_NAMED), ...more]);
  return `The two sides seem to slip out of alignment in lines ${places}.`;
}

/** The score by line, in stretches of equal length. Null if no pair has one. */
export function courseFigure(survey: Survey): LineChart | null {
  const rows = survey.rows.filter(({ score }) => score !== null);
  if (rows.length === 0) return null;
  const size = Math.ceil(rows.length / MOST_STRETCHES);
  const stretches = tabulate(Math.ceil(rows.length / size), (index) => rows.slice(index * size, (index + 1) * size));
  const at = (share: number): number[] => stretches.map((own) => quantile(own, share, ({ score }) => score)!);
  const highs = at(0.75);
  const halves =
    size > 1
      ? [
          {
            name: "middle half",
            ink: "text",
            ranges: at(0.25).map((low, index): Range => [low, highs[index]]),
          } as const,
        ]
      : [];
  return {
    ...COMMON,
    id: "divergence-by-line",
    title: COURSE_TITLE,
    reading: courseReading(survey),
    context: [`${survey.name}, scored by ${survey.scorer}`],
    steps: stretches.map((own) => {
      const [first, last] = [own[0].line, own.at(-1)!.line];
      const label = last < 10_000 ? String(last) : `${Math.round(last / 1000)}k`;
      return { label, name: first < last ? `Lines ${whole(first)} to ${whole(last)}` : `Line ${whole(last)}` };
    }),
    stepsName: "line",
    valueName: "score",
    domain: [0, 1],
    series: [{ name: size > 1 ? `median of ${size} pairs` : "score", ink: "text", dash: "solid", values: at(0.5) }],
    digits: 2,
    bands: halves,
    legend: [],
  };
}
