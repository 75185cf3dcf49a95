import { type LineChart, type Series, SERIES_INKS } from "../../figures/figure.ts";
import { BASE_VARIANT, splitVariantId } from "../../model/pack/variant.ts";
import { layerSteps, stateSteps } from "../../sentence/figures/axes.ts";
import { inEach, mapPair, type Pair, PAIR_INKS, variantTitle } from "../../sentence/figures/variants.ts";
import { groupTitle, resultOf } from "../groups.ts";
import type { ShownStudy } from "../shown.ts";
import type { Study, StudyResult } from "../study-file.ts";
import { studyContext, studyName } from "./names.ts";

export type PaperMeasure = "probeF1" | "ckaDistance" | "headAgreement";

/** One model, direction and variant of the paper. */
export interface PaperRun {
  /** As in `opus-mt.en-es.base`. */
  id: string;
  name: string;
  /** By error type. */
  curves: Partial<Record<string, Record<PaperMeasure, (number | null)[]>>>;
}

/** The paper's counterpart of one of our variants. It tests a Noise-Finetuned model only on the errors that it was trained on. */
export function paperVariant(id: string, errors: string): string | undefined {
  const { variant } = splitVariantId(id);
  // A reproduction puts its own name first.
  const isNamed = (name: string): boolean => `-${variant}`.endsWith(`-${name}`);
  if (variant === BASE_VARIANT) return variant;
  return isNamed(`noise-${errors}`) ? "noise" : isNamed("clean") ? "clean" : undefined;
}

/** What is laid over one another. The first study has the group, and is the one that a reading speaks of. */
export interface Overlay {
  studies: readonly ShownStudy[];
  paper: readonly PaperRun[];
  group: string;
  /** The first two studies, if they are of two variants that are compared. The readings then speak of both. */
  pair?: Pair<ShownStudy>;
}

const PAPER_NOTE =
  "Curves marked “paper” are read from the figures of Issam et al. (2025), and are of other models and text.";

export type Curve = Pick<Series, "values" | "intervals">;
type Parts = Pick<LineChart, "id" | "title" | "reading" | "valueName"> & Partial<Pick<LineChart, "domain" | "bands">>;

type Look = Pick<Series, "ink" | "dash" | "round">;

/** No two indices look alike: each time that the inks run out, they come round again with other points. */
export function lookAt(index: number, dash: Series["dash"], inks = SERIES_INKS): Look {
  return { ink: inks[index % inks.length], dash, round: Math.floor(index / inks.length) };
}

export function studyIds(pair: Pair<Study>): Pair<string> {
  return mapPair(pair, ({ model }) => model.id);
}

/** A value of each compared variant, in words. */
export function ofEach(pair: Pair<Study>, group: string, valueOf: (result: StudyResult) => string): string {
  return inEach(
    mapPair(pair, ({ results }) => valueOf(results[group])),
    studyIds(pair),
  );
}

/** A curve of each study that has one, then the paper's. Inks go by age, so that a newcomer changes no other's. */
export function overlaid(
  { studies, paper, group, pair }: Overlay,
  curveOf: (result: StudyResult) => Curve | null,
  measure?: PaperMeasure,
): Series[] {
  const ours = studies.flatMap((study, index): Series[] => {
    const result = resultOf(study, group);
    const comparable = result?.kind === studies[0].results[group].kind;
    const curve = comparable && curveOf(result);
    const paired = pair && index < pair.length;
    return curve
      ? [
          {
            name: `${paired ? variantTitle(study.model.id) : studyName(study)} (N = ${result.n})`,
            ...(paired ? { ink: PAIR_INKS[index], dash: "solid" } : lookAt(studies.length - 1 - index, "solid")),
            ...curve,
          },
        ]
      : [];
  });
  const counterparts = pair?.map(({ model }) =>
    paper.find(({ id }) => id.endsWith(`.${paperVariant(model.id, group)}`)),
  );
  const theirs = paper.flatMap((run, index): Series[] => {
    const { name, curves } = run;
    const ink = PAIR_INKS[counterparts?.indexOf(run) ?? -1];
    // From the other end of the inks, so that the first of them shares none with our own first.
    const look: Look = ink ? { ink, dash: "dashed" } : lookAt(index, "dashed", SERIES_INKS.toReversed());
    const values = measure && Object.hasOwn(curves, group) && curves[group]![measure];
    return values ? [{ name: `paper: ${name}`, ...look, values }] : [];
  });
  return [...ours, ...theirs];
}

/** Why some of the paper's curves that were chosen are not among `series`, or nothing. `needs` is what they await. */
export function missingPaper({ paper, group }: Overlay, series: readonly Series[], needs: string | null): string {
  const missing = paper.filter(({ name }) => !series.some((curve) => curve.name === `paper: ${name}`));
  if (missing.length === 0) return "";
  if (!paper.some(({ curves }) => Object.hasOwn(curves, group)))
    return ` The paper has no curves for ${groupTitle(group)} errors.`;
  if (needs) return ` The paper’s curves need ${needs}.`;
  return ` The paper has no such curve for ${missing.map(({ name }) => name).join("; ")}.`;
}

export function overlayChart(
  { studies, group, pair }: Overlay,
  firstState: 0 | 1,
  series: Series[],
  parts: Parts,
): LineChart {
  const layers = Math.max(...series.map(({ values }) => values.length)) - 1 + firstState;
  const [{ model, published }] = studies;
  const fromPaper = series.some(({ name }) => name.startsWith("paper: "));
  return {
    kind: "lines",
    context: [
      ...studies.flatMap((study) => (resultOf(study, group) ? studyContext(study, group) : [])),
      ...(fromPaper ? [PAPER_NOTE] : []),
    ],
    steps: firstState ? layerSteps(layers) : stateSteps(layers),
    digits: 3,
    downward: false,
    stepsName: "layer",
    domain: [0, 1],
    series,
    bands: [],
    lastStepNote:
      published && model.finalNorm && model.layers === layers && firstState === 0 ? "final norm" : undefined,
    notes: [],
    legend: [],
    ...parts,
    reading: studies.length > 1 && !pair ? `${studyName(studies[0])}: ${parts.reading}` : parts.reading,
  };
}
