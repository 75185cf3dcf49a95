import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { parseVersioned } from "../../base/parse.ts";
import { PAPER_CORRUPTIONS } from "../synthetic/types.ts";
import { SYSTEMS } from "./conditions.ts";
import { MEASURES, PREFIXES, TIME_STEPS } from "./measures.ts";

export const EXPERIMENT_VERSION = 1;

/** The kinds that train, each of which has results that come with Errata. */
export const EXPERIMENT_KINDS = ["sweep", "comparison"] as const;

export const shippedExperimentPath = (kind: (typeof EXPERIMENT_KINDS)[number]): string => `experiments/${kind}.json`;

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);

/** A mean over seeds, with its 95% interval. Null where there is too little to measure. */
const estimateSchema = z.object({ value: z.number(), low: z.number(), high: z.number() }).nullable();
const measuresSchema = z.record(z.enum(MEASURES), estimateSchema);

const resultSchema = z.object({
  test: z.string(),
  beams: count,
  measures: measuresSchema,
  /** This condition less the baseline, paired by seed and sentence. */
  differences: measuresSchema.optional(),
  byStep: z.record(z.enum(PREFIXES), z.array(estimateSchema).max(TIME_STEPS)),
  /** Equal spans of probability. `tokens` are those of all seeds. */
  reliability: z
    .array(z.object({ tokens: count, accuracy: estimateSchema }))
    .min(1)
    .max(100),
});

const conditionSchema = z.object({
  name: z.string(),
  system: z.enum(SYSTEMS).optional(),
  share: share.optional(),
  type: z.enum(PAPER_CORRUPTIONS).optional(),
  /** Those that it learned from. */
  pairs: count.optional(),
  /** In a sweep: the corpus's pairs that could be corrupted, of those drawn. */
  corrupted: count.optional(),
  results: z.array(resultSchema),
});

const trainingSchema = z.object({
  /** Null for a new Transformer. */
  model: z.string().nullable(),
  corpus: z.string(),
  pairs: count,
  /** In a comparison: how many of them were corrupted, and how many are tagged divergent. */
  corrupted: count.optional(),
  divergent: count.optional(),
  steps: count,
  batch: count,
  learningRate: z.number(),
  /** The adapter's rank, or null if every weight was trained. */
  lora: count.nullable(),
});

const experimentSchema = z
  .object({
    version: z.literal(EXPERIMENT_VERSION),
    kind: z.enum([...EXPERIMENT_KINDS, "measurement"]),
    training: trainingSchema.optional(),
    language: z.string(),
    seeds: count,
    beams: z.array(count).min(1),
    /** Of several, the first is all the others together. */
    tests: z.array(z.object({ name: z.string(), sentences: count })).min(1),
    /** The name of the condition that the others are measured against. */
    baseline: z.string().optional(),
    conditions: z.array(conditionSchema).min(1),
  })
  .refine(
    ({ conditions, tests, beams }) =>
      conditions.every(({ results }) =>
        tests.every(({ name }) =>
          beams.every((size) => results.some((one) => one.test === name && one.beams === size)),
        ),
      ),
    "a condition lacks the result of a test set or beam size",
  );

export type Experiment = z.infer<typeof experimentSchema>;
export type ExperimentCondition = z.infer<typeof conditionSchema>;
export type ExperimentResult = z.infer<typeof resultSchema>;

export function parseExperiment(json: unknown, what = "The experiment file"): Experiment {
  const { version, conditions } = Object(json) as Record<string, unknown>;
  if (conditions === undefined && !(Number(version) > EXPERIMENT_VERSION)) {
    throw new UserError(
      `${what} holds no results. Give the file that errata diverge compare, sweep or measure writes.`,
    );
  }
  return parseVersioned(experimentSchema, EXPERIMENT_VERSION, json, what);
}

export function resultOf({ results }: ExperimentCondition, test: string, beams: number): ExperimentResult {
  return results.find((result) => result.test === test && result.beams === beams)!;
}
