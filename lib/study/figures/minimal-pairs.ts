import { counted, percent } from "../../base/format.ts";
import type { Dumbbell, DumbbellChart } from "../../figures/figure.ts";
import { describeMask, describeModel } from "../../sentence/figures/axes.ts";
import { groupTitle } from "../groups.ts";
import type { Study } from "../study-file.ts";
import type { MinimalPairs, PairScore } from "../sums/minimal-pairs-file.ts";
import { answerOf } from "../verdicts.ts";

/** A coin passes half. */
const CHANCE = 0.5;
/** A sure lead that is smaller than this share counts as none. */
const PASS_MARGIN = 0.05;
const MOST_ROWS = 70;

export const tenthPercent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** All the pairs, then each of BLiMP's or CLAMS's sets, and then each group. */
export function pairRows({ all, groups, sets }: MinimalPairs): (PairScore & { name: string })[] {
  return [
    { name: "all pairs", ...all },
    ...(sets.length > 1 ? sets : []),
    ...Object.entries(groups).map(([group, score]) => ({ name: groupTitle(group), ...score })),
  ];
}

export function passedReading({ all: { n, passed, controlled } }: MinimalPairs): string {
  const opening = `The clean sentence is the less surprising in ${tenthPercent(passed.value)} of ${counted(n, "pair")} (95%: ${passed.interval!.map(tenthPercent).join(" to ")}).`;
  if (!controlled) return `${opening} No pair has a control, so it is not known how much of that is grammar.`;
  const { errors, controls, beyond, errorWorse } = controlled;
  const verdict = {
    yes: "only the lead over that can be put down to grammar",
    no: "passing shows no more than that the clean sentence is the usual one",
    unclear: "there are too few to tell grammar from what is usual",
  }[answerOf(beyond, PASS_MARGIN, controlled.n)];
  return `${opening} Where an error has a control (a grammatical change in its place), the clean sentence beats ${percent(errors.value)} of the errors and ${percent(controls.value)} of the controls, so ${verdict}. The error is more surprising than its own control in ${percent(errorWorse.value)} of those pairs, where chance gives half.`;
}

function againstChance(n: number, { value, interval }: PairScore["passed"]): Dumbbell {
  const answer = answerOf(
    { value: value - CHANCE, interval: [interval![0] - CHANCE, interval![1] - CHANCE] },
    PASS_MARGIN,
    n,
  );
  return { n, value, interval, against: { value: CHANCE, interval: null }, answer };
}

/** Null unless a causal model was given pairs. */
export function passedFigure(study: Study): DumbbellChart | null {
  const { minimalPairs, model, corpus, settings, sentences, partial } = study;
  if (!minimalPairs) return null;
  const rows = pairRows(minimalPairs).slice(0, MOST_ROWS);
  const shares = { isShare: true, domain: [0, 1] } as const;
  return {
    kind: "dumbbells",
    id: "passed",
    title: "Does it prefer the clean sentence?",
    reading: passedReading(minimalPairs),
    context: [
      `Corpus: ${corpus.name}, ${counted(sentences, "sentence")}${partial ? " (partial)" : ""}, seed ${settings.seed}`,
      `Model: ${describeModel(model)}`,
      `Mask: ${describeMask({ ...settings, maskBoth: true })}`,
    ],
    stepsName: "pairs",
    // The ends of BLiMP's long names are what tells them apart.
    steps: rows.map(({ name }) => ({ label: name.replace("determiner_noun_agreement", "det_noun"), name })),
    sizes: rows.map(({ n }) => n),
    panels: [
      {
        ...{ title: "Passed", valueName: "the clean sentence beats the error, vs chance", ...shares },
        ...{ againstName: "chance", againstInk: "muted" },
        cells: rows.map(({ n, passed }) => againstChance(n, passed)),
      },
      {
        ...{ title: "Beaten more than controls", valueName: "errors that the clean one beats, vs controls", ...shares },
        ...{ againstName: "controls", againstInk: "control" },
        cells: rows.map(({ controlled: one }) =>
          one
            ? { n: one.n, ...one.errors, against: one.controls, answer: answerOf(one.beyond, PASS_MARGIN, one.n) }
            : "no control",
        ),
      },
      {
        ...{ title: "Worse than its control", valueName: "the error is the more surprising, vs chance", ...shares },
        ...{ againstName: "chance", againstInk: "muted" },
        cells: rows.map(({ controlled: one }) => (one ? againstChance(one.n, one.errorWorse) : "no control")),
      },
    ],
    digits: 3,
    notes: [],
    legend: [
      { symbol: "line", ink: "noisy", dash: "solid", label: "share of errors, with the 95% interval" },
      { symbol: "band", ink: "noisy", layers: 1, label: "a clear lead, and so a yes" },
      { symbol: "point", ink: "muted", dash: "dashed", label: "chance" },
      { symbol: "point", ink: "control", dash: "dashed", label: "controls: good grammar, another meaning" },
    ],
  };
}
