import { z } from "zod";
import { parseWith } from "../base/parse.ts";
import { nameSchema, PRECISIONS } from "../model/pack/manifest.ts";
import { PROBE_TYPES } from "../noise/error-types.ts";

// A program in plain JavaScript has no types to catch a slip, so what it passes is checked as a file would be.

const count = z.int().positive();
const masked = z.looseObject({
  mask: z.array(z.object({ layer: z.int(), head: z.int() }), "give a list of heads, as parseMask does").optional(),
});
const pair = z.looseObject({ clean: z.string(), noisy: z.string() }, "give an object with clean and noisy");
const measuring = masked.extend({
  errors: z.array(z.enum(PROBE_TYPES)).min(1).nullish(),
  limit: count.nullish(),
  seed: z.int().optional(),
  epochs: count.optional(),
});

const SCHEMAS = {
  request: pair.extend(masked.shape),
  text: z.string(),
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
