import { z } from "zod";
import { MODELS_MOUNT } from "../../model/pack/layout.ts";

// How a site offers the tagger. The page asks for the status until it is no longer "building".

export const TAGGER_STATUS_PATH = `${MODELS_MOUNT}divergence-status.json`;
export const TAGGER_MANIFEST_PATH = `${MODELS_MOUNT}divergence/pack.json`;

const progressSchema = z.object({
  stage: z.string(),
  done: z.number(),
  total: z.number(),
  unit: z.enum(["bytes", "items"]),
});

export const taggerStatusSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("ready") }),
  z.object({ state: z.literal("building"), progress: progressSchema.optional() }),
  z.object({ state: z.literal("unavailable"), reason: z.string() }),
]);

export type TaggerStatus = z.infer<typeof taggerStatusSchema>;
