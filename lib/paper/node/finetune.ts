import { join } from "node:path";
import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { isRun } from "../../model/node/variant-folder.ts";
import { readJson } from "../../node/files.ts";
import { type FinetuneRun, progressSchema, RUN_VERSION, runSchema } from "../finetune-run.ts";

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
