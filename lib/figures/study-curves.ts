import { counted, percent, statePhrase } from "../format.ts";
import type { ProbeType } from "../noise/error-types.ts";
import type { StudyResult } from "../study/study-file.ts";
import { roundMax } from "./axes.ts";
import type { LineChart, Series } from "./figure.ts";
import { TITLES } from "./sentence.ts";
import { resultOf } from "../study/groups.ts";
import { type Curve, inkAt, ofEach, overlaid, type Overlay, overlayChart } from "./study-overlay.ts";
import { variantTitle } from "./variants.ts";

export const PROBE_MEASURES = ["f1", "precision", "recall"] as const;
export const DISTANCE_FORMS = ["published", "textbook", "word"] as const;
export type ProbeMeasure = (typeof PROBE_MEASURES)[number];
export type DistanceForm = (typeof DISTANCE_FORMS)[number];
export const PROBE_MEASURE_NAMES: Record<ProbeMeasure, string> = { f1: "F1", precision: "precision", recall: "recall" };
export const DISTANCE_FORM_NAMES: Record<DistanceForm, string> = {
  published: "as published",
  textbook: "textbook",
  word: "single word",
};

export const REPLACEMENTS_SHOWN = 5;

const two = (value: number | null | undefined): string => value?.toFixed(2) ?? "no value";

/** Null if no probe covers the group. */
export function studyProbeFigure(overlay: Overlay, measure: ProbeMeasure): LineChart | null {
  const valuesOf = ({ probe, probeF1 }: StudyResult): number[] | null =>
    measure === "f1" ? probeF1 : (probe?.[measure] ?? null);
  const [study] = overlay.studies;
  const values = valuesOf(study.results[overlay.group]);
  if (!values) return null;
  const series = overlaid(
    overlay,
    (result) => valuesOf(result) && { values: valuesOf(result)! },
    measure === "f1" ? "probeF1" : undefined,
  );
  const quality = measure === "f1" ? study.probeQuality[overlay.group as ProbeType] : undefined;
  if (quality)
    series.push({
      name: `from the word alone, on ${quality.testCorpus}`,
      ink: "muted",
      dash: "dotted",
      values: values.map(() => quality.wordOnlyF1),
    });
  const best = values.indexOf(Math.max(...values));
  const name = PROBE_MEASURE_NAMES[measure];
  const { pair, group } = overlay;
  return overlayChart(overlay, 0, series, {
    id: `corpus-probe-${measure}`,
    title: TITLES.probe,
    reading: pair
      ? `At the last state, the probe’s ${name} is ${ofEach(pair, group, (result) => two(valuesOf(result)?.at(-1)))}.`
      : `The probe’s ${name} ${best === 0 ? "" : `is ${two(values[0])} at the embedding, and `}peaks at ${statePhrase(best)} with ${two(values[best])}.`,
    valueName: `probe ${name}`,
  });
}

export function studyDistanceFigure(overlay: Overlay, form: DistanceForm): LineChart {
  const curveOf = ({ distance }: StudyResult): Curve =>
    form === "word" ? { values: distance.meanWord, intervals: distance.interval } : { values: distance[form] };
  const result = overlay.studies[0].results[overlay.group];
  const { values } = curveOf(result);
  const series = overlaid(overlay, curveOf, form === "published" ? "ckaDistance" : undefined);
  const control = form === "word" ? result.control : null;
  if (control)
    series.push({
      name: `control${overlay.pair ? ` of ${variantTitle(overlay.pair[0].model.id)}` : ""}: a grammatical word (N = ${control.n})`,
      ink: "clean",
      dash: "dotted",
      values: control.meanWord,
      intervals: control.interval,
    });
  const { p25, p75 } = result.distance.quantiles;
  const sizes = overlay.studies.flatMap((study) => resultOf(study, overlay.group)?.n ?? []);
  const sizesDiffer = form !== "word" && Math.max(...sizes) > 2 * Math.min(...sizes);
  const caution = sizesDiffer
    ? " This form depends on N, so compare studies of such different sizes by “single word”."
    : "";
  const { pair, group } = overlay;
  const course = pair
    ? `ends at ${ofEach(pair, group, (each) => curveOf(each).values.at(-1)?.toFixed(3) ?? "no value")}`
    : `goes from ${two(values[0])} to ${two(values.at(-1))}`;
  const controlEnds = (pair ?? overlay.studies.slice(0, 1)).map(({ results }) =>
    two(results[group].control?.meanWord.at(-1)),
  );
  const againstControl = control ? ` A grammatical word in the same place ends at ${controlEnds.join(" and ")}.` : "";
  return overlayChart(overlay, 0, series, {
    id: `corpus-distance-${form}`,
    title: result.kind === "replaced" ? TITLES.distance : "How far does it spread?",
    reading:
      result.kind === "replaced"
        ? `Over ${counted(result.n, "error word")}, the distance ${course}.${againstControl}${caution}`
        : `At the word after a ${result.kind === "extra" ? "surplus" : "missing"} one, the distance ${course}.`,
    valueName: `distance, ${DISTANCE_FORM_NAMES[form]}`,
    domain: [0, form === "word" ? 1 : roundMax(series.flatMap((curve) => curve.values))],
    bands:
      form === "word"
        ? [{ name: "middle half of words", ink: "muted", ranges: p25.map((low, state) => [low, p75[state]]) }]
        : [],
  });
}

export function studyAgreementFigure(overlay: Overlay): LineChart {
  const { agreement, agreementChance } = overlay.studies[0].results[overlay.group];
  const series = overlaid(
    overlay,
    (result) => ({ values: result.agreement, intervals: result.agreementInterval }),
    "headAgreement",
  );
  const share = (value: number | null | undefined): string => (value == null ? "no" : percent(value));
  return overlayChart(
    overlay,
    1,
    [...series, { name: "chance", ink: "muted", dash: "dotted", values: agreementChance }],
    {
      id: "corpus-agreement",
      title: "Is the strongest head the repairer?",
      reading: overlay.pair
        ? `At the last layer, the share of error words whose Influential Head is their Robustness Head is ${ofEach(overlay.pair, overlay.group, (result) => share(result.agreement.at(-1)))}.`
        : `The Influential Head is the Robustness Head for ${share(agreement[0])} of the error words at layer 1, and ${share(agreement.at(-1))} at the last.`,
      valueName: "agreement",
    },
  );
}

/** Null if the group has no replacements. */
export function studyReplacementFigure({ studies: [study], group }: Overlay): LineChart | null {
  const shown = study.results[group].replacements.slice(0, REPLACEMENTS_SHOWN);
  if (shown.length === 0) return null;
  const series = shown.map(({ name, n, meanWord, interval }, index): Series => ({
    name: `${name} (N = ${n})`,
    ink: inkAt(index),
    dash: "solid",
    values: meanWord,
    intervals: interval,
  }));
  const byEnd = shown
    .toSorted((a, b) => a.meanWord.at(-1)! - b.meanWord.at(-1)!)
    .map(({ name, meanWord }) => `${name} (${two(meanWord.at(-1))})`);
  return overlayChart({ studies: [study], paper: [], group }, 0, series, {
    id: "corpus-replacements",
    title: "Does the replacement matter?",
    reading:
      byEnd.length > 1
        ? `Of the commonest, ${byEnd[0]} ends nearest the clean word, and ${byEnd.at(-1)} furthest.`
        : `There is one replacement: ${byEnd[0]}.`,
    valueName: "distance, single word",
  });
}
