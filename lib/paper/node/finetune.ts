import { join } from "node:path";
import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { readJson } from "../../node/files.ts";
import { isRun } from "../../model/node/variant-folder.ts";

const RUN_VERSION = 1;

/** Every kind of training records this much. */
const progressSchema = z.object({
  version: z.literal(RUN_VERSION),
  settings: z.object({ steps: z.int() }),
  step: z.int().default(0),
});

const runSchema = progressSchema.extend({
  settings: z.object({
    part: z.string(),
    lora: z.int().nullable(),
    steps: z.int(),
    batch: z.int(),
    learning_rate: z.number(),
    select: z.string(),
  }),
  scores: z.array(z.object({ step: z.int(), score: z.number() })).default([]),
});

/** What training/ records of a fine-tuning. */
export type FinetuneRun = z.infer<typeof runSchema>;

async function readRun<Run>(schema: z.ZodType<Run>, folder: string): Promise<Run> {
  const path = join(folder, "run.json");
  return parseVersioned(schema, RUN_VERSION, await readJson(path), path);
}

/** Whether the run in this folder has reached its last step. */
export async function isFinished(folder: string): Promise<boolean> {
  if (!isRun(folder)) return false;
  const { step, settings } = await readRun(progressSchema, folder);
  return step === settings.steps;
}

export async function finishedRun(folder: string): Promise<FinetuneRun | null> {
  return (await isFinished(folder)) ? readRun(runSchema, folder) : null;
}
