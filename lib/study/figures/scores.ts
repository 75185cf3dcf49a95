import { capitalised, counted } from "../../base/format.ts";
import { fixed } from "../../figures/values.ts";
import { type Metric, METRIC_NAMES, METRICS } from "../../metrics/scores.ts";
import type { NoiseSource } from "../quality-file.ts";
import { sourceName } from "./names.ts";

interface Score {
  clean: number;
  noisy: number;
  difference: number;
  low?: number;
  high?: number;
}

export const SCORE_NAMES = { ...METRIC_NAMES, comet: "COMET" };
export type ScoreName = keyof typeof SCORE_NAMES;

/** BLEU and chrF, and COMET if these rows have it. */
export function scoresOf(rows: readonly ScoreRow[]): ScoreName[] {
  return rows.every(({ comet }) => comet) ? [...METRICS, "comet"] : [...METRICS];
}

/** A row of a study's scores, or of the paper's, which has no counts or intervals. */
export interface ScoreRow extends Record<Metric, Score> {
  comet?: Score;
  source: NoiseSource;
  sentences?: number;
  changed?: number;
  cut?: number;
}

export function cutNotes(rows: readonly ScoreRow[]): string[] {
  return rows.flatMap(({ source, cut }) =>
    cut
      ? [`With ${sourceName(source)} errors, ${counted(cut, "sentence")} had a translation cut at the length limit.`]
      : [],
  );
}

/** One computed sentence that reads a table of scores. */
export function scoresReading(rows: readonly ScoreRow[]): string {
  const byCost = rows.toSorted((a, b) => b.bleu.difference - a.bleu.difference);
  const [most, least] = [byCost[0], byCost.at(-1)!].map(({ source, bleu }) => ({
    errors: `${sourceName(source)} errors`,
    cost: fixed(bleu.difference, 1),
  }));
  const reading =
    rows.length === 1
      ? `${most.errors} cost ${most.cost} BLEU.`
      : `${most.errors} cost most, ${most.cost} BLEU, and ${least.errors} least, ${least.cost}.`;
  return [capitalised(reading), ...cutNotes(rows)].join(" ");
}
