import { counted, percent, statePhrase } from "../../base/format.ts";
import type { LineChart, Series } from "../../figures/figure.ts";
import { distanceName, roundMax } from "../../sentence/figures/axes.ts";
import { TITLES } from "../../sentence/figures/sentence.ts";
import { variantTitle } from "../../sentence/figures/variants.ts";
import { resultOf } from "../groups.ts";
import { cancellingNote, MEASURED_AT, repairVerdict } from "../readings.ts";
import type { StudyResult } from "../study-file.ts";
import { type Curve, lookAt, missingPaper, ofEach, overlaid, type Overlay, overlayChart } from "./overlay.ts";

export const PROBE_MEASURES = ["calibrated", "f1", "precision", "recall"] as const;
export const DISTANCE_FORMS = ["word", "published", "textbook"] as const;
export type ProbeMeasure = (typeof PROBE_MEASURES)[number];
export type DistanceForm = (typeof DISTANCE_FORMS)[number];
export const PROBE_MEASURE_NAMES: Record<ProbeMeasure, string> = {
  calibrated: "calibrated",
  f1: "F1",
  precision: "precision",
  recall: "recall",
};
export const DISTANCE_FORM_NAMES: Record<DistanceForm, string> = {
  word: "single word",
  published: "pooled",
  textbook: "textbook",
};

export const REPLACEMENTS_SHOWN = 5;

const two = (value: number | null | undefined): string => value?.toFixed(2) ?? "no value";
const share = (value: number | null | undefined): string => (value == null ? "no" : percent(value));

/** What a reader sees who has not chosen. */
export function usualMeasures({ studies: [study], group }: Overlay): { probe: ProbeMeasure; distance: DistanceForm } {
  if (study.published) return { probe: "f1", distance: "published" };
  return { probe: study.results[group].calibrated ? "calibrated" : "f1", distance: "word" };
}

function calibratedFigure(overlay: Overlay): LineChart | null {
  const { studies, pair, group } = overlay;
  const { calibrated } = studies[0].results[group];
  if (!calibrated) return null;
  const { recall, falseAlarms, falseAlarmsInterval, correctWords } = calibrated;
  const series = overlaid(overlay, ({ calibrated: own }) =>
    own ? { values: own.recall, intervals: own.recallInterval } : null,
  );
  const best = recall.indexOf(Math.max(...recall));
  const name = `false alarms${pair ? ` of ${variantTitle(pair[0].model.id)}` : ""} (N = ${correctWords} correct words)`;
  return overlayChart(
    overlay,
    0,
    [...series, { name, ink: "clean", dash: "dotted", values: falseAlarms, intervals: falseAlarmsInterval }],
    {
      id: "corpus-probe-calibrated",
      title: TITLES.probe,
      reading:
        (pair
          ? `At the last state, the share of errors that the probe flags is ${ofEach(pair, group, (result) => share(result.calibrated?.recall.at(-1)))}.`
          : `At its best, ${statePhrase(best)}, the probe flags ${percent(recall[best])} of the errors and ${percent(falseAlarms[best])} of the correct words.`) +
        missingPaper(overlay, series, "“F1”"),
      valueName: "share of errors flagged",
    },
  );
}

/** Null if no such probe covers the group. */
export function studyProbeFigure(overlay: Overlay, measure: ProbeMeasure): LineChart | null {
  if (measure === "calibrated") return calibratedFigure(overlay);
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
  const quality = measure === "f1" ? study.probeQuality[overlay.group] : undefined;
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
  const reading = pair
    ? `At the last state, the uncalibrated probe’s ${name} is ${ofEach(pair, group, (result) => two(valuesOf(result)?.at(-1)))}.`
    : `The uncalibrated probe’s ${name} ${best === 0 ? "" : `is ${two(values[0])} at the embedding, and `}peaks at ${statePhrase(best)} with ${two(values[best])}.`;
  return overlayChart(overlay, 0, series, {
    id: `corpus-probe-${measure}`,
    title: TITLES.probe,
    reading: reading + missingPaper(overlay, series, measure === "f1" ? null : "“F1”"),
    valueName: `probe ${name}`,
  });
}

export function studyDistanceFigure(overlay: Overlay, form: DistanceForm): LineChart {
  const curveOf = ({ distance }: StudyResult): Curve =>
    form === "word" ? { values: distance.meanWord, intervals: distance.interval } : { values: distance[form] };
  const { studies, pair, group } = overlay;
  const [{ published, results }] = studies;
  const result = results[group];
  const { values } = curveOf(result);
  const isPapers = published && form === "published";
  const series = overlaid(overlay, curveOf, isPapers ? "ckaDistance" : undefined);
  const control = form === "word" ? result.control : null;
  if (control)
    series.push({
      name: `control words${pair ? ` of ${variantTitle(pair[0].model.id)}` : ""} (N = ${control.n})`,
      ink: "control",
      dash: "dotted",
      values: control.meanWord,
      intervals: control.interval,
    });
  const { p25, p75 } = result.distance.quantiles;
  const sizes = studies.flatMap((study) => resultOf(study, group)?.n ?? []);
  const sizesDiffer = form !== "word" && Math.max(...sizes) > 2 * Math.min(...sizes);
  const course = pair
    ? `ends at ${ofEach(pair, group, (each) => curveOf(each).values.at(-1)?.toFixed(3) ?? "no value")}`
    : `goes from ${two(values[0])} to ${two(values.at(-1))}`;
  const controlEnds = (pair ?? [studies[0]]).map((study) => two(study.results[group].control?.meanWord.at(-1)));
  const sentences =
    result.kind === "replaced"
      ? [
          `Over ${counted(result.n, "error word")}, the distance ${course}${control ? `, and for the controls it ends at ${controlEnds.join(" and ")}` : ""}.`,
          form === "word" && !pair && repairVerdict(result),
          form === "published" && cancellingNote(result),
          sizesDiffer && "This form depends on N, so compare studies of such different sizes by “single word”.",
        ]
      : [
          `${MEASURED_AT[result.kind]}, the distance ${course}${control ? `, and after a grammatical change there it ends at ${controlEnds.join(" and ")}` : ""}. There is no gap to close, so this is no repair.`,
        ];
  const needs = [!published && "“As published”", form !== "published" && "the pooled form"].filter(Boolean);
  return overlayChart(overlay, 0, series, {
    id: `corpus-distance-${form}`,
    title: result.kind === "replaced" ? TITLES.distance : "How far does it spread?",
    reading: sentences.filter(Boolean).join(" ") + missingPaper(overlay, series, needs.join(" and ") || null),
    valueName: `distance, ${distanceName(studies[0])}, ${DISTANCE_FORM_NAMES[form]}`,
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
    overlay.studies[0].published ? "headAgreement" : undefined,
  );
  const missing = missingPaper(overlay, series, overlay.studies[0].published ? null : "“As published”");
  return overlayChart(
    overlay,
    1,
    [...series, { name: "chance", ink: "muted", dash: "dotted", values: agreementChance }],
    {
      id: "corpus-agreement",
      title: "Is the strongest head the repairer?",
      reading: overlay.pair
        ? `At the last layer, the share of error words whose Influential Head is their Robustness Head is ${ofEach(overlay.pair, overlay.group, (result) => share(result.agreement.at(-1)))}.${missing}`
        : `The Influential Head is the Robustness Head for ${share(agreement[0])} of the error words at layer 1, and ${share(agreement.at(-1))} at the last.${missing}`,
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
    ...lookAt(index, "solid"),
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
    valueName: `distance, ${distanceName(study)}, single word`,
  });
}
