import { existsSync } from "node:fs";
import { join } from "node:path";
import type { OnProgress } from "../../../base/progress.ts";
import type { ParallelCorpus } from "../../../corpus/pairs.ts";
import { type Launch, runTraining } from "../../../node/run-training.ts";
import { claimFolder } from "../../../node/staged-folder.ts";
import { type Condition, conditionId, conditionName } from "../conditions.ts";
import { ensureSides } from "./training-data.ts";

export const DIRECTION = { source: "en", target: "fr" };

/** What the comparison and the sweep have in common. */
export interface ExperimentPlan extends Launch {
  folder: string;
  corpus: ParallelCorpus;
  dev: ParallelCorpus;
  /** Each one's name names its outputs. */
  tests: ParallelCorpus[];
  /** Runs take the seeds from 1 to this. */
  seeds: number;
  beams: number[];
  /** The model to start from, or null for a new Transformer. */
  model: string | null;
  /** Gives `work` the flags that tell training/ where to start. */
  withStart(work: (flags: string[]) => Promise<void>): Promise<void>;
  /** Passed on to the training. */
  trainingFlags: string[];
  onStage(stage: string): void;
  onProgress?: OnProgress;
}

export function dataPath({ folder }: ExperimentPlan, name: string): string {
  return join(folder, "data", name);
}

export function resultsPath({ folder }: ExperimentPlan): string {
  return join(folder, "experiment.json");
}

export function runFolder({ folder }: ExperimentPlan, condition: Condition, seed: number): string {
  return join(folder, "runs", conditionId(condition), `seed-${seed}`);
}

export function outputsPath(run: string, test: ParallelCorpus): string {
  return join(run, "outputs", `${test.name}.jsonl`);
}

/** Trains and tests a condition with a seed, unless its outputs are there. `corpus` makes its training file. */
export async function ensureRun(
  plan: ExperimentPlan,
  condition: Condition,
  seed: number,
  corpus: () => Promise<string>,
): Promise<void> {
  const { folder, dev, tests, beams, trainingFlags } = plan;
  const out = runFolder(plan, condition, seed);
  const missing = tests.filter((test) => !existsSync(outputsPath(out, test)));
  if (missing.length === 0) return;
  const flags = ["--system", condition.system, "--train", await corpus(), "--beams", ...beams.map(String)];
  flags.push("--dev", ...(await ensureSides(dataPath(plan, "dev"), dev)));
  for (const test of missing) flags.push("--test", ...(await ensureSides(dataPath(plan, `tests/${test.name}`), test)));
  plan.onStage(`${conditionName(condition)}, seed ${seed}`);
  await plan.withStart((start) =>
    runTraining("systems.train", [...trainingFlags, ...start, ...flags, "--seed", String(seed), "--out", out], plan),
  );
  await claimFolder(folder, "experiment", { trainingFlags });
}
