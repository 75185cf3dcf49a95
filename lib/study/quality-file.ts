import { z } from "zod";
import { STATISTICS_LENGTH } from "../metrics/scores.ts";
import { ERROR_TYPES, PROBE_TYPES } from "../noise/error-types.ts";

// The parts of a study file that come from translations.

const count = z.int().nonnegative();
const positive = z.int().positive();
const number = z.number();

/** Where a noisy sentence came from: one of our error types, or the corpus's own pairs. */
export const NOISE_SOURCES = [...PROBE_TYPES, "pairs"] as const;
export type NoiseSource = (typeof NOISE_SOURCES)[number];

export const referenceSchema = z.object({ name: z.string(), sha256: z.string() });

/** `difference` is clean less noisy, and lies from `low` to `high` at 95%. */
const scoreSchema = z.object({ clean: number, noisy: number, difference: number, low: number, high: number });

export const robustnessSchema = z.object({
  signatures: z.object({ bleu: z.string(), chrf: z.string() }),
  /** Over all `sentences`, as in the paper. Those that are not `changed` took no error. */
  rows: z.array(
    z.object({
      source: z.enum(NOISE_SOURCES),
      sentences: positive,
      changed: count,
      /** Sentences with a translation that the length limit ended. Absent, they were not counted. */
      cut: count.optional(),
      bleu: scoreSchema,
      chrf: scoreSchema,
      /** The mean over the sentences, times 100. Only with `--comet`. */
      comet: scoreSchema.optional(),
    }),
  ),
});

const statistics = z.array(count).length(STATISTICS_LENGTH);
export const scoredSentenceSchema = z.object({
  line: positive,
  changed: z.boolean(),
  cut: z.boolean().optional(),
  clean: statistics,
  noisy: statistics,
  comet: z.object({ clean: number, noisy: number }).optional(),
});

export const HEAD_CHOICES = ["excessGain", "influence", "random"] as const;
export type HeadChoice = (typeof HEAD_CHOICES)[number];

/** With its 95% interval. */
const estimate = z.object({ value: number, low: number, high: number });
const outcomeSchema = z.object({
  /** The mean single-word distance at the last state, as published. */
  distance: estimate,
  /** Absent from a test that was made before there was such a distance. */
  standardisedDistance: estimate.optional(),
  /** In nats. Absent from a test that was made before it was measured. */
  damage: estimate.optional(),
  /** These two need references. */
  cleanChrf: estimate.optional(),
  /** That less chrF on the noisy sources. */
  chrfDifference: estimate.optional(),
});
const ranking = z.array(z.object({ layer: positive, head: positive }));

export const causalSchema = z.object({
  /** Null is the paper's three, and for pairs every replaced word. */
  errors: z.array(z.enum(ERROR_TYPES)).nullable(),
  seed: number,
  limit: positive.nullable(),
  /** How many random masks of each size a sentence got. Every sentence has its own. */
  draws: positive,
  /** Absent, masked heads gave zero. */
  ablation: z.literal("mean").optional(),
  /** These three are absent if there were no references. */
  beams: positive.optional(),
  reference: referenceSchema.optional(),
  signature: z.string().optional(),
  /** It was stopped before the end of the second half. */
  partial: z.boolean(),
  /** Sentences with an error, in the half that ranked the heads and in the half that tested them. */
  chosenOn: positive,
  testedOn: positive,
  /** How often, under any mask, the length limit ended a translation of a pair. Absent, it was not counted. */
  cut: count.optional(),
  /** The distance that ranked the heads. Absent, as published. */
  rankedBy: z.enum(["standardised", "published"]).optional(),
  /** Highest first, as far as the largest k. */
  heads: z.object({ excessGain: ranking, influence: ranking }),
  unmasked: outcomeSchema,
  masked: z
    .array(
      z.object({
        k: positive,
        excessGain: outcomeSchema,
        influence: outcomeSchema,
        random: outcomeSchema,
        /** The outcome with the heads of highest excess gain less that with the others, paired by sentence. */
        against: z.object({ influence: outcomeSchema, random: outcomeSchema }),
      }),
    )
    .min(1),
});

export type Robustness = z.infer<typeof robustnessSchema>;
export type ScoredSentence = z.infer<typeof scoredSentenceSchema>;
export type CausalTest = z.infer<typeof causalSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type OutcomeMeasure = Exclude<keyof Outcome, "standardisedDistance">;
