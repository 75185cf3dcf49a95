import { z } from "zod";
import type { RatedHead } from "./measures.ts";
import type { Condition } from "./outcomes.ts";
import type { HeadChoice } from "../quality-file.ts";

/** All that a causal test remembers between two chunks. */
export interface CausalState {
  /** How many are done of the even half, which is tested, and of the odd half, which ranks the heads. */
  chunks: [even: number, odd: number];
  rated: RatedHead[];
  chosenOn: number;
  cut: number;
  unmasked: Condition;
  /** By number of heads masked. */
  masked: Record<HeadChoice, Condition>[];
}

const count = z.int().nonnegative();
const numbers = z.array(z.number());
const observation = z.object({
  cut: z.boolean(),
  distances: numbers,
  standardisedDistances: numbers,
  clean: numbers,
  noisy: numbers,
});
const condition = z.array(z.array(observation));

export const causalStateSchema: z.ZodType<CausalState> = z.object({
  chunks: z.tuple([count, count]),
  rated: z.array(z.object({ layer: count, head: count, excessGain: z.number(), influence: z.number() })),
  chosenOn: count,
  cut: count,
  unmasked: condition,
  masked: z.array(z.object({ excessGain: condition, influence: condition, random: condition })),
});
