import { z } from "zod";
import { MAX_BEAMS, MAX_CHARACTERS } from "../../base/limits.ts";
import { parseVersioned } from "../../base/parse.ts";
import type { PairFile } from "../../corpus/pairs.ts";
import { readRecords } from "../../corpus/records.ts";

export const OUTPUTS_VERSION = 1;

/** Aligning two sentences takes time and memory by the product of their lengths. */
const MAX_OUTPUT_TOKENS = 2048;

const scoredSchema = z
  .object({
    text: z.string().max(MAX_CHARACTERS),
    tokens: z.array(z.string()).max(MAX_OUTPUT_TOKENS),
    probabilities: z.array(z.number().min(0).max(1)),
  })
  .refine(({ tokens, probabilities }) => tokens.length === probabilities.length, "each token needs one probability");

/** What a model made of one test sentence. docs/divergence-training.md describes it, and training/ writes it too. */
const outputSchema = z.object({
  version: z.literal(OUTPUTS_VERSION),
  source: z.string(),
  /** Each token's probability is given the reference's tokens before it. */
  reference: scoredSchema,
  hypotheses: z.array(scoredSchema.safeExtend({ beams: z.int().min(1).max(MAX_BEAMS) })).min(1),
});

export type ScoredText = z.infer<typeof scoredSchema>;
export type Output = z.infer<typeof outputSchema>;

export async function* readOutputs(file: PairFile): AsyncGenerator<Output> {
  for await (const { record, place } of readRecords(file)) {
    yield parseVersioned(outputSchema, OUTPUTS_VERSION, record, place);
  }
}
