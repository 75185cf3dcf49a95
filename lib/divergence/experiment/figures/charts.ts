import type { LineChart, Series } from "../../../figures/figure.ts";
import { CORRUPTION_NAMES, PAPER_CORRUPTIONS } from "../../synthetic/types.ts";
import { resultOf } from "../experiment-file.ts";
import { digitsOf, type Measure, MEASURE_NAMES, type Prefix, unitOf } from "../measures.ts";
import { beamsName } from "../wording.ts";
import { chartOf, curves, domainOf, drawnConditions, inkOf, resultIn, seriesOf, type Slice } from "./experiment.ts";
import { readMeasure } from "./reading.ts";

const NO_CHANGE = { value: 0, low: 0, high: 0 };

const percentText = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

/** The change from the clean run, whose interval is paired. That of the value itself is mostly the test set's. */
export function byShareFigure(slice: Slice, measure: Measure, title: string): LineChart {
  const { conditions } = slice.experiment;
  const shares = [...new Set(conditions.map(({ share = 0 }) => share))].sort((a, b) => a - b);
  const series = PAPER_CORRUPTIONS.flatMap((type) => {
    const own = conditions.filter((condition) => condition.type === type);
    const changes = shares.map((share) => {
      const condition = own.find((one) => one.share === share);
      return condition ? resultIn(slice, condition).differences?.[measure] : share ? null : NO_CHANGE;
    });
    return own.length > 0 ? seriesOf(CORRUPTION_NAMES[type], inkOf({ type }), changes) : [];
  });
  return chartOf(slice, {
    id: `${measure}-by-share`,
    title,
    reading: readMeasure(slice, measure),
    steps: shares.map((share) => ({ label: percentText(share), name: `${percentText(share)} of the pairs` })),
    stepsName: "share of the pairs drawn to be corrupted",
    valueName: `change in ${MEASURE_NAMES[measure]}${unitOf(measure) && ", points"}`,
    series,
    digits: digitsOf(measure),
    whiskers: true,
  });
}

export function byBeamsFigure(slice: Slice): LineChart {
  const { experiment, test } = slice;
  const series = drawnConditions(experiment).map((condition) => {
    const rates = experiment.beams.map((beams) => resultOf(condition, test, beams).measures.degeneration);
    return seriesOf(condition.name, inkOf(condition), rates);
  });
  return chartOf(slice, {
    id: "degeneration-by-beams",
    title: "How often does it repeat itself?",
    reading: readMeasure(slice, "degeneration"),
    steps: experiment.beams.map((beams) => ({ label: String(beams), name: `With ${beamsName(beams)}` })),
    stepsName: "beam size",
    valueName: "degenerate translations, %",
    series,
    domain: [0, domainOf(series)[1]],
    unjoined: true,
  });
}

/** The file holds no paired interval for a time step, so these curves have none. */
function lessBaseline(series: Series[], baseline: Series): Series[] {
  return series
    .filter((one) => one !== baseline)
    .map(({ name, ink, dash, values }) => ({
      ...{ name, ink, dash },
      values: values.map((value, step) => {
        const other = baseline.values[step];
        return value === null || other === null ? null : value - other;
      }),
    }));
}

export function byStepFigure(slice: Slice, prefix: Prefix, asChange = false): LineChart {
  const levels = curves(slice, ({ byStep }) => byStep[prefix]);
  const baseline = asChange && levels.length > 1 && levels.find(({ name }) => name === slice.experiment.baseline);
  const probability = `probability of ${prefix === "own" ? "its own" : "the reference’s"} token`;
  return chartOf(slice, {
    id: `confidence-${baseline ? "change-" : ""}by-step-${prefix}`,
    title: slice.experiment.kind === "sweep" ? "Is it less sure, token by token?" : "How sure is it, token by token?",
    reading: readMeasure(slice, prefix === "own" ? "confidence" : "referenceConfidence"),
    steps: levels[0].values.map((_, step) => ({ label: String(step + 1), name: `Token ${step + 1}` })),
    stepsName: "time step",
    valueName: baseline ? `change in ${probability}, points` : `${probability}, %`,
    series: baseline ? lessBaseline(levels, baseline) : levels,
  });
}

export function reliabilityFigure(slice: Slice): LineChart {
  const series = curves(slice, ({ reliability }) => reliability.map(({ accuracy }) => accuracy));
  const edge = (bin: number): number => Math.round((100 * bin) / series[0].values.length);
  const middles = series[0].values.map((_, bin) => (edge(bin) + edge(bin + 1)) / 2);
  const diagonal: Series = { name: "perfect calibration", ink: "muted", dash: "dashed", values: middles };
  return chartOf(slice, {
    id: "reliability",
    title: "Is it right as often as it is sure?",
    reading: readMeasure(slice, "infEce"),
    steps: middles.map((_, bin) => ({
      label: String(edge(bin + 1)),
      name: `Confidence ${edge(bin)}% to ${edge(bin + 1)}%`,
    })),
    stepsName: "confidence, % (each bin’s upper end)",
    valueName: "correct tokens, %",
    series: [...series, diagonal],
    domain: [0, 100],
  });
}
