import curves from "./curves.json" with { type: "json" };
import { runName } from "./run-name.ts";

// Read from Figures 1, 2 and 4 of Issam et al. (2025) and their appendix counterparts, to within about 0.01.
// A null is a marker that another curve hides.

export type PaperMeasure = "probeF1" | "ckaDistance" | "headAgreement";

/** One model, direction and variant of the paper. */
export interface PaperRun {
  /** As in `opus-mt.en-es.base`. */
  id: string;
  name: string;
  /** By error type. */
  curves: Partial<Record<string, Record<PaperMeasure, (number | null)[]>>>;
}

export const PAPER_RUNS: PaperRun[] = Object.entries(curves).map(([id, byError]) => ({
  id,
  name: runName(id),
  curves: byError,
}));
