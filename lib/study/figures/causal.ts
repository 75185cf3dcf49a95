import { counted } from "../../base/format.ts";
import type { LineChart, Series } from "../../figures/figure.ts";
import { fixed } from "../../figures/values.ts";
import { formatHead } from "../../model/mask.ts";
import { ERROR_NAMES, ERROR_TYPES } from "../../noise/error-types.ts";
import { describeModel, distanceName } from "../../sentence/figures/axes.ts";
import { type CausalTest, HEAD_CHOICES, type HeadChoice, type OutcomeMeasure } from "../quality-file.ts";
import { showCausal, type ShownStudy } from "../shown.ts";
import { describeSearch, withInterval } from "./names.ts";

export const CHOICE_NAMES: Record<HeadChoice, string> = {
  excessGain: "of highest excess gain",
  influence: "of highest influence",
  random: "at random",
};

const CHOICE_LINES: Record<HeadChoice, Pick<Series, "ink" | "dash">> = {
  excessGain: { ink: "masked", dash: "solid" },
  influence: { ink: "attention", dash: "dashed" },
  random: { ink: "d", dash: "dashed" },
};

/** `subject` fits "… goes from". */
export const OUTCOME_MEASURES: Record<
  OutcomeMeasure,
  { title: string; name: string; subject: string; digits: number }
> = {
  distance: {
    title: "Does masking undo the repair?",
    name: "distance at the last state",
    subject: "the distance",
    digits: 3,
  },
  chrfDifference: {
    title: "Do errors then cost more?",
    name: "chrF, clean less noisy",
    subject: "an error’s cost in chrF",
    digits: 2,
  },
  cleanChrf: {
    title: "Does clean text suffer too?",
    name: "chrF on clean sources",
    subject: "chrF on clean text",
    digits: 2,
  },
};

export function causalSample({
  chosenOn,
  testedOn,
  partial,
  errors,
  draws,
  beams,
  reference,
  cut,
  rankedBy,
}: CausalTest): string {
  const types =
    errors && errors.length < ERROR_TYPES.length ? `${errors.map((type) => ERROR_NAMES[type]).join(" or ")} ` : "";
  return (
    `heads ranked by the ${rankedBy ?? "published"} distance on ${counted(chosenOn, "sentence")} with ${types}errors, and masked in both forms of ` +
    `N = ${testedOn} others${partial ? " (partial)" : ""}, with ${counted(draws, "random draw")} for each; ` +
    `against ${reference.name}, ${describeSearch(beams)}${cut ? `; the length limit cut ${counted(cut, "pair")}` : ""}`
  );
}

function reading({ unmasked, masked }: CausalTest, measure: OutcomeMeasure): string {
  const { subject, digits } = OUTCOME_MEASURES[measure];
  const { k, excessGain, against } = masked.at(-1)!;
  const [from, to] = [unmasked, excessGain].map((outcome) => fixed(outcome[measure].value, digits));
  const { value, low, high } = against.random[measure];
  const verdict = low > 0 ? "higher than" : high < 0 ? "lower than" : "not clearly higher or lower than";
  const departing = masked.filter(
    (step) => step.k !== k && step.against.random[measure].low * step.against.random[measure].high > 0,
  );
  const atOthers =
    low * high > 0 || departing.length === 0
      ? ""
      : ` With ${departing.map((step) => step.k).join(" or ")} heads, there is a clear gap.`;
  return (
    `Without the ${counted(k, "head")} ${CHOICE_NAMES.excessGain}, ${subject} goes from ${from} to ${to}. ` +
    `That is ${verdict} with random heads masked: the gap is ${withInterval({ value, low, high }, digits)}.${atOthers}`
  );
}

function causalFigure({ model, corpus, causal, published }: ShownStudy, measure: OutcomeMeasure): LineChart {
  const test = showCausal(causal!, published);
  const { title, name, digits } = OUTCOME_MEASURES[measure];
  const series = HEAD_CHOICES.map((choice): Series => {
    const estimates = [test.unmasked, ...test.masked.map((step) => step[choice])].map((outcome) => outcome[measure]);
    return {
      name: choice === "random" ? "random heads" : `heads ${CHOICE_NAMES[choice]}`,
      ...CHOICE_LINES[choice],
      values: estimates.map(({ value }) => value),
      intervals: estimates.map(({ low, high }) => [low, high]),
    };
  });
  const ends = series.flatMap(({ values, intervals }) => [...values, ...intervals!.flat()] as number[]);
  // A difference is read against 0.
  if (measure === "chrfDifference") ends.push(0);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const margin = Math.max(0.08 * (high - low), 10 ** -digits);
  return {
    kind: "lines",
    id: `causal-${measure.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`,
    title,
    reading: reading(test, measure),
    context: [
      `Corpus: ${corpus.name}, seed ${test.seed}; ${causalSample(test)}`,
      `Model: ${describeModel(model)}`,
      `By excess gain: ${test.heads.excessGain.map(formatHead).join(", ")}`,
      `By influence: ${test.heads.influence.map(formatHead).join(", ")}`,
    ],
    steps: [0, ...test.masked.map(({ k }) => k)].map((k) => ({
      label: String(k),
      name: `${counted(k, "head")} masked`,
    })),
    stepsName: "heads masked",
    valueName: measure === "distance" ? `${name}, ${distanceName(test)}` : name,
    downward: false,
    domain: [low - margin, high + margin],
    digits,
    series,
    bands: [],
    notes: [],
    legend: [],
  };
}

/** None if the study has had no causal test. */
export function causalFigures(study: ShownStudy): LineChart[] {
  const { causal } = study;
  const measures = Object.keys(OUTCOME_MEASURES) as OutcomeMeasure[];
  return causal ? measures.map((measure) => causalFigure(study, measure)) : [];
}
