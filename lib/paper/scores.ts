import { mapValues } from "../base/arrays.ts";
import type { Metric } from "../metrics/scores.ts";
import { PAPER_PROBE_TYPES, type ProbeType } from "../noise/error-types.ts";
import { runName } from "./run-name.ts";
import scores from "./scores.json" with { type: "json" };

// BLEU, chrF and COMET on Europarl-ST, from the tables of Issam et al. (2025): clean, noisy, and the difference as printed.

/** One model, direction and variant of the paper. */
export interface PaperScores {
  /** As in `opus-mt.en-es.base`. */
  id: string;
  name: string;
  rows: ({ source: ProbeType } & Record<Metric | "comet", { clean: number; noisy: number; difference: number }>)[];
}

export const PAPER_SCORES: PaperScores[] = Object.entries(scores).map(([id, byError]) => ({
  id,
  name: runName(id),
  rows: PAPER_PROBE_TYPES.map((source) => ({
    source,
    ...mapValues(byError[source], ([clean, noisy, difference]) => ({ clean, noisy, difference })),
  })),
}));
