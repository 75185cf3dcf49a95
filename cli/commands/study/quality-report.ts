import { formatHead } from "../../../lib/model/mask.ts";
import { distanceName } from "../../../lib/sentence/figures/axes.ts";
import { CHOICE_NAMES, causalSample, OUTCOME_MEASURES } from "../../../lib/study/figures/causal.ts";
import { describeSearch, sourceName, withInterval } from "../../../lib/study/figures/names.ts";
import { cutNotes, SCORE_NAMES, scoresOf } from "../../../lib/study/figures/scores.ts";
import { METRIC_NAMES, METRICS } from "../../../lib/metrics/scores.ts";
import {
  type CausalTest,
  HEAD_CHOICES,
  type Outcome,
  type OutcomeMeasure,
  type Robustness,
} from "../../../lib/study/quality-file.ts";
import { showCausal } from "../../../lib/study/shown.ts";
import type { StudySettings } from "../../../lib/study/study-file.ts";
import type { PublishedFlag } from "../../shared/published.ts";
import { table } from "../../shared/table.ts";

export function robustnessReport({ signatures, rows }: Robustness, { reference, beams, comet }: StudySettings): string {
  const metrics = scoresOf(rows);
  const header = metrics.flatMap((metric) => [`${SCORE_NAMES[metric]}, clean`, "noisy", "difference (95%)"]);
  const cells = rows.map((row) => [
    sourceName(row.source),
    `${row.changed}/${row.sentences}`,
    ...metrics.flatMap((metric) => {
      const { clean, noisy, difference, ...ends } = row[metric]!;
      return [clean.toFixed(2), noisy.toFixed(2), withInterval({ value: difference, ...ends }, 2)];
    }),
  ]);
  return [
    `Translations against ${reference?.name}, ${describeSearch(beams)}`,
    table([["errors", "changed", ...header], ...cells]),
    ...cutNotes(rows).map((note) => `  ${note}`),
    ...METRICS.map((metric) => `  ${METRIC_NAMES[metric]}|${signatures[metric]}`),
    ...(comet ? [`  COMET|${comet}`] : []),
  ].join("\n");
}

export function causalReport(stored: CausalTest, { asPublished = false }: PublishedFlag = {}): string {
  const test = showCausal(stored, asPublished);
  const measures = Object.entries(OUTCOME_MEASURES);
  const row = (name: string, outcome: Outcome): string[] => [
    name,
    ...measures.map(([measure, { digits }]) => withInterval(outcome[measure as OutcomeMeasure], digits)),
  ];
  const masked = test.masked.flatMap((step) => [
    ...HEAD_CHOICES.map((choice) => row(`${step.k} ${CHOICE_NAMES[choice]}`, step[choice])),
    ...Object.entries(step.against).map(([other, outcome]) => row(`  excess gain less ${other}`, outcome)),
  ]);
  return [
    `Causal test: ${causalSample(test)}`,
    `  The distance is ${distanceName(test)}.`,
    table([["masked heads", ...measures.map(([, { name }]) => name)], row("none", test.unmasked), ...masked]),
    `  By excess gain: ${test.heads.excessGain.map(formatHead).join(", ")}`,
    `  By influence: ${test.heads.influence.map(formatHead).join(", ")}`,
    `  chrF|${test.signature}`,
  ].join("\n");
}
