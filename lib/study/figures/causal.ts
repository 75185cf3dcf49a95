import { counted, percent } from "../../base/format.ts";
import type { LineChart, Series } from "../../figures/figure.ts";
import { fixed } from "../../figures/values.ts";
import { formatHead } from "../../model/mask.ts";
import { typeTitle, PAPER_TYPES } from "../../noise/error-types.ts";
import { describeModel, distanceName } from "../../sentence/figures/axes.ts";
import { PAIR_INKS, variantTitle } from "../../sentence/figures/variants.ts";
import type { CausalTest, HeadChoice, OutcomeMeasure } from "../quality-file.ts";
import { showCausal, type ShownStudy } from "../shown.ts";
import { describeSearch, withInterval } from "./names.ts";

export const CHOICE_NAMES: Record<HeadChoice, string> = {
  excessGain: "of highest excess gain",
  influence: "of highest influence",
  random: "at random",
};

/** `subject` fits "… goes from". */
export const OUTCOME_MEASURES: Record<
  OutcomeMeasure,
  { title: string; name: string; subject: string; digits: number }
> = {
  damage: { title: "Do errors then do more harm?", name: "damage, nats", subject: "the damage", digits: 3 },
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

/** Those that the test has. */
export function measuresOf({ unmasked }: CausalTest): OutcomeMeasure[] {
  return (Object.keys(OUTCOME_MEASURES) as OutcomeMeasure[]).filter((measure) => unmasked[measure]);
}

export function causalSample(test: CausalTest): string {
  const { chosenOn, testedOn, partial, errors, draws, ablation, beams, reference, cut, rankedBy } = test;
  const types =
    errors && String(errors) !== String(PAPER_TYPES) ? `${errors.map((type) => typeTitle(type)).join(" or ")} ` : "";
  return (
    `heads ranked by the ${rankedBy ?? "published"} distance on ${counted(chosenOn, "sentence")} with ${types}errors, and ` +
    `${ablation ? "set to their mean" : "masked"} in both forms of ` +
    `N = ${testedOn} others${partial ? " (partial)" : ""}, with ${counted(draws, "random draw")} for each` +
    (reference ? `; chrF against ${reference.name}, ${describeSearch(beams)}` : "") +
    (cut ? `; the length limit cut ${counted(cut, "pair")}` : "")
  );
}

/** Resampling fewer sentences understates how much they vary. */
const FEWEST_TESTED = 20;

export function causalReading({ unmasked, masked, testedOn }: CausalTest, measure: OutcomeMeasure): string {
  if (testedOn < FEWEST_TESTED)
    return `With ${counted(testedOn, "sentence")} tested, it is too early to tell, and the intervals are too narrow.`;
  const { subject, digits } = OUTCOME_MEASURES[measure];
  const { k, excessGain, against } = masked.at(-1)!;
  const [from, to] = [unmasked, excessGain].map((outcome) => outcome[measure]!.value);
  const { value, low, high } = against.random[measure]!;
  const verdict = low > 0 ? "higher than" : high < 0 ? "lower than" : "not clearly higher or lower than";
  const departing = masked.filter(
    (step) => step.k !== k && step.against.random[measure]!.low * step.against.random[measure]!.high > 0,
  );
  const atOthers =
    low * high > 0 || departing.length === 0
      ? ""
      : ` With ${departing.map((step) => step.k).join(" or ")} heads, there is a clear gap.`;
  const share = measure === "damage" && low * high > 0 ? `, or ${percent(Math.abs(value) / from)} of the damage` : "";
  return (
    `Without the ${counted(k, "head")} ${CHOICE_NAMES.excessGain}, ${subject} goes from ${fixed(from, digits)} to ${fixed(to, digits)}. ` +
    `That is ${verdict} with random heads masked: the gap is ${withInterval({ value, low, high }, digits)}${share}.${atOthers}`
  );
}

/** Each point is the outcome with the top heads masked less that with other heads, sentence by sentence. */
function causalFigure(study: ShownStudy, measure: OutcomeMeasure, compared?: ShownStudy): LineChart {
  const studies = compared?.causal?.unmasked[measure] ? [study, compared] : [study];
  const tests = studies.map(({ causal }) => showCausal(causal!, study.published));
  const { title, name, digits } = OUTCOME_MEASURES[measure];
  const sizes = [...new Set(tests.flatMap(({ masked }) => masked.map(({ k }) => k)))].sort((a, b) => a - b);
  function gaps({ masked }: CausalTest, other: "random" | "influence"): Pick<Series, "dash" | "values" | "intervals"> {
    const estimates = sizes.map((size) => masked.find(({ k }) => k === size)?.against[other][measure]);
    return {
      dash: "solid",
      values: estimates.map((estimate) => estimate?.value ?? null),
      intervals: estimates.map((estimate) => (estimate ? [estimate.low, estimate.high] : null)),
    };
  }
  const titles = studies.map(({ model }) => variantTitle(model.id));
  const series: Series[] =
    tests.length > 1
      ? tests.map((test, side) => ({
          name: `${titles[side]}: top less random`,
          ink: PAIR_INKS[side],
          ...gaps(test, "random"),
        }))
      : [
          { name: "top heads less random heads", ink: "masked", ...gaps(tests[0], "random") },
          { name: "top heads less the most influential", ink: "attention", ...gaps(tests[0], "influence") },
        ];
  const ends = [
    0,
    ...series.flatMap(({ values, intervals }) => [...values, ...intervals!.flat()]).map((end) => end ?? 0),
  ];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const margin = Math.max(0.08 * (high - low), 10 ** -digits);
  return {
    kind: "lines",
    id: `causal-${measure.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`,
    title,
    reading: tests
      .map((test, side) => (tests.length > 1 ? `${titles[side]}: ` : "") + causalReading(test, measure))
      .join(" "),
    context: tests.flatMap((test, side) => [
      `Corpus: ${studies[side].corpus.name}, seed ${test.seed}; ${causalSample(test)}`,
      `Model: ${describeModel(studies[side].model)}`,
      `Top heads, by excess gain: ${test.heads.excessGain.map(formatHead).join(", ")}`,
      `By influence: ${test.heads.influence.map(formatHead).join(", ")}`,
    ]),
    steps: sizes.map((k) => ({ label: String(k), name: `${counted(k, "head")} masked` })),
    stepsName: "heads masked",
    valueName: `paired difference in ${measure === "distance" ? `${name}, ${distanceName(tests[0])}` : name}`,
    downward: false,
    whiskers: true,
    zeroLine: true,
    domain: [low - margin, high + margin],
    digits,
    series,
    bands: [],
    notes: [],
    legend: [],
  };
}

/** None if the study has had no causal test. `compared` is another variant's study. */
export function causalFigures(study: ShownStudy, compared?: ShownStudy): LineChart[] {
  return study.causal ? measuresOf(study.causal).map((measure) => causalFigure(study, measure, compared)) : [];
}
