import { z } from "zod";

const estimate = z.object({ value: z.number(), interval: z.tuple([z.number(), z.number()]).nullable() });
const scoreSchema = z.object({
  /** Pairs. */
  n: z.int().positive(),
  passed: estimate,
  /** The noisy sentence's surprisal less the clean one's, in nats. */
  margin: estimate,
  /** Of the pairs with one error and a control. */
  controlled: z
    .object({
      n: z.int().positive(),
      /** The share passed, that with the control as the noisy sentence, and the first less the second. */
      errors: estimate,
      controls: estimate,
      beyond: estimate,
      /** The share in which the error is more surprising than its control. It tells more where nearly all are passed. */
      errorWorse: estimate,
    })
    .nullable(),
});

export const minimalPairsSchema = z.object({
  all: scoreSchema,
  /** A pair counts in each group in which it has an error. */
  groups: z.record(z.string(), scoreSchema),
  /** BLiMP's or CLAMS's. */
  sets: z.array(scoreSchema.extend({ name: z.string() })),
});

export type PairScore = z.infer<typeof scoreSchema>;
export type MinimalPairs = z.infer<typeof minimalPairsSchema>;
export type Estimate = z.infer<typeof estimate>;
