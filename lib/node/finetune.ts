import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseVersioned } from "../parse.ts";
import { readJson } from "./files.ts";

const RUN_VERSION = 1;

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
