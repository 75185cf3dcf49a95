import { z } from "zod";
import { tabulate } from "../../../base/arrays.ts";
import { MAX_TOKENS } from "../../../base/limits.ts";
import type { LazyTensor } from "../../checkpoint/checkpoint.ts";
import type { EncoderBlueprint } from "./family.ts";
import { activationSchema } from "./shared/activation.ts";
import { causalFamily, type FindWeights } from "./shared/causal.ts";
import { checkDynamicScaling, rotaryFields, rotaryOf } from "./shared/rotary.ts";
import { onlyAs } from "./shared/settings.ts";

const count = z.int().positive();

const configSchema = z
  .object({
    model_type: z.enum(["llama", "mistral", "qwen2", "qwen3"]),
    vocab_size: count,
    hidden_size: count,
    intermediate_size: count,
    num_hidden_layers: count,
    num_attention_heads: count,
    num_key_value_heads: count.nullish(),
    head_dim: count.nullish(),
    rms_norm_eps: z.number().default(1e-6),
    hidden_act: activationSchema.default("silu"),
    attention_bias: z.boolean().default(false),
    mlp_bias: z.boolean().default(false),
    sliding_window: count.nullish(),
    use_sliding_window: onlyAs(false),
    layer_types: z.array(onlyAs("full_attention")).nullish(),
    rope_interleaved: onlyAs(false),
    ...rotaryFields,
  })
  .superRefine(checkDynamicScaling)
  .refine(
    (config) =>
      [config, config.rope_scaling, config.rope_parameters].every((place) => (place?.partial_rotary_factor ?? 1) === 1),
    "Errata does not implement partial_rotary_factor for a Llama",
  )
  .refine(
    (config) => config.num_attention_heads % (config.num_key_value_heads ?? 1) === 0,
    "num_key_value_heads does not divide num_attention_heads",
  );

type Config = z.infer<typeof configSchema>;

/** The projections that have a bias. */
function biased({ model_type: type, attention_bias: attention, mlp_bias: feedForward }: Config): string[] {
  if (type === "qwen2") return ["query", "key", "value"];
  return [
    ...(attention && type !== "mistral" ? ["query", "key", "value", "output"] : []),
    ...(feedForward && type === "llama" ? ["gate", "up", "down"] : []),
  ];
}

function body(config: Config, find: FindWeights): EncoderBlueprint {
  const { model_type: family, hidden_size: width, intermediate_size: hidden } = config;
  const { num_hidden_layers: layers, num_attention_heads: heads } = config;
  const keyHeads = config.num_key_value_heads ?? heads;
  const headSize = config.head_dim ?? (family === "qwen3" ? 128 : Math.floor(width / heads));
  // A list of layer types, which we take only if all are full, overrules the window.
  const window = family === "mistral" && !config.layer_types ? (config.sliding_window ?? Infinity) : Infinity;

  const projection = (ours: string, theirs: string, ...shape: number[]): Record<string, LazyTensor> => ({
    [ours]: find(`${theirs}.weight`, ...shape),
    ...(biased(config).includes(ours) && { [`${ours}Bias`]: find(`${theirs}.bias`, shape[0]) }),
  });

  return {
    network: {
      family,
      layers,
      heads,
      headSize,
      width,
      norm: "rms",
      normEpsilon: config.rms_norm_eps,
      postNorm: false,
      finalNorm: true,
      activation: config.hidden_act,
      embeddingScale: 1,
      scoreScale: 1 / Math.sqrt(headSize),
      rotary: rotaryOf(config, headSize),
      ...(keyHeads < heads && { keyHeads }),
      ...(window < MAX_TOKENS && { window }),
    },
    embeddings: find("embed_tokens.weight", config.vocab_size, width),
    positions: {},
    layers: tabulate(layers, (index) => ({
      attentionNorm: find(`layers.${index}.input_layernorm.weight`, width),
      ...projection("query", `layers.${index}.self_attn.q_proj`, heads * headSize, width),
      ...projection("key", `layers.${index}.self_attn.k_proj`, keyHeads * headSize, width),
      ...projection("value", `layers.${index}.self_attn.v_proj`, keyHeads * headSize, width),
      ...projection("output", `layers.${index}.self_attn.o_proj`, width, heads * headSize),
      ...(family === "qwen3" && {
        queryNorm: find(`layers.${index}.self_attn.q_norm.weight`, headSize),
        keyNorm: find(`layers.${index}.self_attn.k_norm.weight`, headSize),
      }),
      feedForwardNorm: find(`layers.${index}.post_attention_layernorm.weight`, width),
      ...projection("gate", `layers.${index}.mlp.gate_proj`, hidden, width),
      ...projection("up", `layers.${index}.mlp.up_proj`, hidden, width),
      ...projection("down", `layers.${index}.mlp.down_proj`, width, hidden),
      ...(index === layers - 1 && { finalNorm: find("norm.weight", width) }),
    })),
  };
}

/** Also SmolLM2, Mistral, Qwen2 and Qwen3. */
export const llama = causalFamily({
  config: configSchema,
  prefix: "model.",
  head: "lm_head.weight",
  isTied: false,
  body,
});
