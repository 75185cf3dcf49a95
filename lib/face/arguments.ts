import { z } from "zod";
import { parseWith } from "../base/parse.ts";
import { ABLATIONS, FEED_FORWARD, maskEntrySchema } from "../model/mask.ts";
import { nameSchema, PRECISIONS } from "../model/pack/manifest.ts";
import { TRACE_MAPS } from "../tracing/trace.ts";

// A program in plain JavaScript has no types to catch a slip, so what it passes is checked as a file would be.

const count = z.int().positive();
const masked = z.looseObject({
  mask: z.array(maskEntrySchema, "give a list of heads, as parseMask does").optional(),
  ablation: z.enum(ABLATIONS).optional(),
});
const pair = z.looseObject({ clean: z.string(), noisy: z.string() }, "give an object with clean and noisy");
const measuring = masked.extend({
  errors: z.array(z.string().min(1)).min(1).nullish(),
  limit: count.nullish(),
  seed: z.int().optional(),
  epochs: count.optional(),
  maps: z.array(z.enum(TRACE_MAPS)).optional(),
});

const SCHEMAS = {
  request: pair.extend({ ...masked.shape, after: z.int().nonnegative().optional() }),
  text: z.string(),
  patch: z.union(
    [
      z.object({ state: z.int(), word: z.int() }),
      z.object({ layer: z.int(), head: z.union([z.int(), z.literal(FEED_FORWARD)]) }),
    ],
    "give a state and a word, or a layer and a head",
  ),
  options: measuring,
  list: z.array(
    z.union([z.string(), pair], "give a sentence, or an object with clean and noisy"),
    "give a list, or what openCorpus gave",
  ),
  settings: z.looseObject({
    precision: z.enum(PRECISIONS).optional(),
    probes: z
      .union(
        [z.literal(false), nameSchema, z.looseObject({})],
        "give a name, false, or the object that trainProbes gave",
      )
      .optional(),
  }),
};

/** Throws a UserError that names the argument and its fault. */
export function checkArguments(values: Partial<Record<keyof typeof SCHEMAS, unknown>>): void {
  for (const [name, value] of Object.entries(values))
    parseWith<unknown>(SCHEMAS[name as keyof typeof SCHEMAS], value, `The ${name}`);
}
