import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../errors.ts";
import { parseVersioned } from "../parse.ts";
import { readJson } from "./files.ts";
import { pythonEnvironment, usualPython } from "./python.ts";

const RUN_VERSION = 1;
const REMEDY = "Run uv sync in training/, or name a Python that has its packages with --python.";

const runSchema = z.object({
  version: z.literal(RUN_VERSION),
  settings: z.object({
    part: z.string(),
    lora: z.int().nullable(),
    steps: z.int(),
    batch: z.int(),
    learning_rate: z.number(),
    select: z.string(),
  }),
  step: z.int().default(0),
  scores: z.array(z.object({ step: z.int(), score: z.number() })).default([]),
});

/** What training/ records of a fine-tuning. */
export type FinetuneRun = z.infer<typeof runSchema>;

/** Null unless the run in this folder has reached its last step. */
export async function finishedRun(folder: string): Promise<FinetuneRun | null> {
  const path = join(folder, "run.json");
  const run = existsSync(path) ? parseVersioned(runSchema, RUN_VERSION, await readJson(path), path) : null;
  return run && run.step === run.settings.steps ? run : null;
}

/** Runs the fine-tuning of training/, which prints to standard error. */
export async function finetune(flags: readonly string[], python: string = usualPython()): Promise<void> {
  const child = spawn(python, ["-m", "errata_training.finetune", ...flags], {
    env: pythonEnvironment(),
    stdio: ["ignore", "ignore", "inherit"],
  });
  const stop = (): boolean => child.kill();
  process.on("exit", stop);
  const [status] = await once(child, "close")
    .catch((cause: unknown) => Promise.reject(new UserError(`Cannot start ${python}. ${REMEDY}`, { cause })))
    .finally(() => process.off("exit", stop));
  if (status !== 0)
    throw new UserError(`The fine-tuning stopped; its own message is above. If a package is missing: ${REMEDY}`);
}
