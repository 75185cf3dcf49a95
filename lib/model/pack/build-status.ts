import { z } from "zod";

/** How far `errata serve` is with a model that comes with Errata. */
export const buildStatusSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("absent") }),
  z.object({
    state: z.literal("building"),
    progress: z
      .object({ stage: z.string(), done: z.number(), total: z.number(), unit: z.enum(["bytes", "items"]) })
      .optional(),
  }),
  z.object({ state: z.literal("failed"), reason: z.string() }),
  z.object({ state: z.literal("ready") }),
]);

export type BuildStatus = z.infer<typeof buildStatusSchema>;

/** Below this and a model's id, GET gives the status of its build, POST starts it and DELETE stops it. */
export const BUILDS_MOUNT = "models/builds/";
