import { BLEU_COUNTS, bleuCounts, bleuOf } from "./bleu.ts";
import { CHRF_COUNTS, chrfCounts, chrfOf } from "./chrf.ts";

export const METRICS = ["bleu", "chrf"] as const;

export type Metric = (typeof METRICS)[number];

/** From 0 to 100. */
export type Scores = Record<Metric, number>;

/** The n-gram counts of BLEU and then of chrF. They add up over sentences, batches and shards; scores do not. */
export type Statistics = readonly number[];

export const STATISTICS_LENGTH = BLEU_COUNTS + CHRF_COUNTS;

export const METRIC_NAMES: Record<Metric, string> = { bleu: "BLEU", chrf: "chrF" };

/** The settings and release of sacreBLEU (Post 2018) that give the same scores, as it prints them. */
export const SIGNATURES = {
  bleu: "nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:2.6.0",
  sentenceBleu: "nrefs:1|case:mixed|eff:yes|tok:13a|smooth:exp|version:2.6.0",
  chrf: "nrefs:1|case:mixed|eff:yes|nc:6|nw:0|space:no|version:2.6.0",
};

export function sentenceStatistics(hypothesis: string, reference: string): Statistics {
  return [...bleuCounts(hypothesis, reference), ...chrfCounts(hypothesis, reference)];
}

export function sumStatistics(parts: Iterable<Statistics>): Statistics {
  const total = new Array<number>(STATISTICS_LENGTH).fill(0);
  for (const part of parts) for (let index = 0; index < STATISTICS_LENGTH; index++) total[index] += part[index];
  return total;
}

export function corpusScores(total: Statistics): Scores {
  return scoresOf(total, false);
}

export function sentenceScores(sentence: Statistics): Scores {
  return scoresOf(sentence, true);
}

function scoresOf(statistics: Statistics, effectiveOrder: boolean): Scores {
  return {
    bleu: bleuOf(statistics.slice(0, BLEU_COUNTS), effectiveOrder),
    chrf: chrfOf(statistics.slice(BLEU_COUNTS)),
  };
}
