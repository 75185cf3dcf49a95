import type { PaperRun } from "../study/figures/overlay.ts";
import curves from "./curves.json" with { type: "json" };
import { runName } from "./run-name.ts";

// Read from Figures 1, 2 and 4 of Issam et al. (2025) and their appendix counterparts, to within about 0.01.
// A null is a marker that another curve hides.

export const PAPER_RUNS: PaperRun[] = Object.entries(curves).map(([id, byError]) => ({
  id,
  name: runName(id),
  curves: byError,
}));
