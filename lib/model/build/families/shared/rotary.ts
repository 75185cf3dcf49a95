import { z } from "zod";
import { tabulate } from "../../../../base/arrays.ts";
import { MAX_TOKENS } from "../../../../base/limits.ts";
import type { Network } from "../../../pack/manifest.ts";

type Rotary = NonNullable<Network["rotary"]>;

const positive = z.number().positive();
const common = { rope_theta: positive.nullish(), partial_rotary_factor: positive.max(1).nullish() };
const trained = { factor: positive, original_max_position_embeddings: positive.nullish() };

/** Strict, so that a setting which we do not know is refused by its name. */
const scalingSchema = z.preprocess(
  (given) => {
    const { type, ...rest } = given as Record<string, unknown>;
    return { rope_type: type ?? "default", ...rest };
  },
  z.discriminatedUnion(
    "rope_type",
    [
      z.strictObject({ rope_type: z.literal("default"), ...common }),
      z.strictObject({ rope_type: z.literal(["linear", "dynamic"]), ...common, ...trained }),
      z.strictObject({
        ...{ rope_type: z.literal("llama3"), ...common, ...trained },
        ...{ low_freq_factor: positive, high_freq_factor: positive },
      }),
      z.strictObject({
        ...{ rope_type: z.literal("yarn"), ...common, ...trained },
        ...{ attention_factor: positive.nullish(), beta_fast: positive.nullish(), beta_slow: positive.nullish() },
        truncate: z.boolean().default(true),
      }),
    ],
    {
      error: ({ input }) =>
        `Errata does not implement "${(input as { rope_type: string }).rope_type}", but only default, linear, dynamic, llama3 and yarn`,
    },
  ),
);

/** Before version 5, transformers kept the base and the share beside the scaling. */
export const rotaryFields = {
  ...common,
  rope_scaling: scalingSchema.nullish(),
  rope_parameters: scalingSchema.nullish(),
  max_position_embeddings: z.int().positive().default(2048),
  original_max_position_embeddings: positive.nullish(),
};

type RotaryConfig = z.infer<z.ZodObject<typeof rotaryFields>>;

/** Dynamic scaling changes nothing below the trained length, so it is refused only where a sentence could pass that. */
export function checkDynamicScaling(config: RotaryConfig, context: z.RefinementCtx): void {
  const name = config.rope_scaling ? "rope_scaling" : "rope_parameters";
  if (config[name]?.rope_type === "dynamic" && config.max_position_embeddings < MAX_TOKENS) {
    const message = `Errata does not implement "dynamic" for fewer than ${MAX_TOKENS} positions`;
    context.addIssue({ code: "custom", path: [name], message });
  }
}

const clamp = (value: number): number => Math.min(1, Math.max(0, value));

export function rotaryOf(config: RotaryConfig, headSize: number): Rotary {
  const scaling = config.rope_scaling ?? config.rope_parameters ?? { rope_type: "default" };
  const base = scaling.rope_theta ?? config.rope_theta ?? 10_000;
  const turned = Math.floor(headSize * (scaling.partial_rotary_factor ?? config.partial_rotary_factor ?? 1));
  const plain = tabulate(Math.ceil(turned / 2), (pair) => base ** ((-2 * pair) / turned));
  if (scaling.rope_type === "default" || scaling.rope_type === "dynamic") return { frequencies: plain, scale: 1 };

  const { factor } = scaling;
  const length =
    config.original_max_position_embeddings ??
    scaling.original_max_position_embeddings ??
    config.max_position_embeddings;
  /** Every scaling slows some of the frequencies by the factor, wholly or in part. */
  const slowing = (share: (frequency: number, pair: number) => number): number[] =>
    plain.map((frequency, pair) => frequency * (1 - clamp(share(frequency, pair)) * (1 - 1 / factor)));

  if (scaling.rope_type === "llama3") {
    const { low_freq_factor: low, high_freq_factor: high } = scaling;
    return {
      frequencies: slowing((frequency) => (high - (length * frequency) / (2 * Math.PI)) / (high - low)),
      scale: 1,
    };
  }
  if (scaling.rope_type !== "yarn") return { frequencies: slowing(() => 1), scale: 1 };

  /** The pair that makes so many turns in the trained length. */
  const pairAt = (turns: number): number => (turned * Math.log(length / (2 * Math.PI * turns))) / (2 * Math.log(base));
  const [fast, slow] = [pairAt(scaling.beta_fast ?? 32), pairAt(scaling.beta_slow ?? 1)];
  const first = Math.max(0, scaling.truncate ? Math.floor(fast) : fast);
  const last = Math.min(turned - 1, scaling.truncate ? Math.ceil(slow) : slow);
  return {
    frequencies: slowing((_, pair) => (pair - first) / (last - first || 0.001)),
    scale: scaling.attention_factor ?? (factor > 1 ? 1 + 0.1 * Math.log(factor) : 1),
  };
}
