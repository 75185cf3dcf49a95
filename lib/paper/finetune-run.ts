import { z } from "zod";

export const RUN_VERSION = 1;

/** Every kind of training records this much. */
export const progressSchema = z.object({
  version: z.literal(RUN_VERSION),
  settings: z.object({ steps: z.int() }),
  step: z.int().default(0),
});

export const runSchema = progressSchema.extend({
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
