import { z } from "zod";
import { tabulate } from "../../../base/arrays.ts";
import { joinRows, type LazyTensor } from "../../checkpoint/checkpoint.ts";
import type { EncoderBlueprint } from "./family.ts";
import { activationSchema } from "./shared/activation.ts";
import { causalFamily, type FindWeights } from "./shared/causal.ts";
import { checkDynamicScaling, rotaryFields, rotaryOf } from "./shared/rotary.ts";

const count = z.int().positive();

const configSchema = z
  .object({
    vocab_size: count,
    hidden_size: count,
    intermediate_size: count,
    num_hidden_layers: count,
    num_attention_heads: count,
    layer_norm_eps: z.number().default(1e-5),
    hidden_act: activationSchema.default("gelu"),
    use_parallel_residual: z.boolean().default(true),
    attention_bias: z.boolean().default(true),
    rotary_pct: z.number().positive().max(1).default(0.25),
    rotary_emb_base: z.number().positive().default(10_000),
    ...rotaryFields,
  })
  .superRefine(checkDynamicScaling)
  .refine((config) => config.hidden_size % config.num_attention_heads === 0, "the heads do not divide hidden_size");

function body(config: z.infer<typeof configSchema>, find: FindWeights): EncoderBlueprint {
  const {
    hidden_size: width,
    intermediate_size: hidden,
    num_hidden_layers: layers,
    num_attention_heads: heads,
  } = config;
  const headSize = width / heads;

  const weights = (ours: string, theirs: string, shape: number[], hasBias = true): Record<string, LazyTensor> => ({
    [ours]: find(`${theirs}.weight`, ...shape),
    ...(hasBias && { [`${ours}Bias`]: find(`${theirs}.bias`, shape[0]) }),
  });
  /** One matrix holds each head's query, key and value in turn. */
  const attention = (layer: number): Record<string, LazyTensor> =>
    Object.fromEntries(
      ["query", "key", "value"].flatMap((ours, part) => {
        const all = weights(
          ours,
          `layers.${layer}.attention.query_key_value`,
          [3 * width, width],
          config.attention_bias,
        );
        const firsts = tabulate(heads, (head) => (3 * head + part) * headSize);
        return Object.entries(all).map(([name, tensor]) => [name, joinRows(tensor, firsts, headSize)]);
      }),
    );

  return {
    network: {
      family: "gpt_neox",
      layers,
      heads,
      headSize,
      width,
      norm: "layer",
      normEpsilon: config.layer_norm_eps,
      postNorm: false,
      finalNorm: true,
      activation: config.hidden_act,
      embeddingScale: 1,
      scoreScale: 1 / Math.sqrt(headSize),
      rotary: rotaryOf(
        { ...config, rope_theta: config.rotary_emb_base, partial_rotary_factor: config.rotary_pct },
        headSize,
      ),
      parallel: config.use_parallel_residual,
    },
    embeddings: find("embed_in.weight", config.vocab_size, width),
    positions: {},
    layers: tabulate(layers, (index) => ({
      ...weights("attentionNorm", `layers.${index}.input_layernorm`, [width]),
      ...attention(index),
      ...weights("output", `layers.${index}.attention.dense`, [width, width], config.attention_bias),
      ...weights("feedForwardNorm", `layers.${index}.post_attention_layernorm`, [width]),
      ...weights("up", `layers.${index}.mlp.dense_h_to_4h`, [hidden, width]),
      ...weights("down", `layers.${index}.mlp.dense_4h_to_h`, [width, hidden]),
      ...(index === layers - 1 && weights("finalNorm", "final_layer_norm", [width])),
    })),
  };
}

/** Pythia is one. */
export const gptNeox = causalFamily({
  config: configSchema,
  prefix: "gpt_neox.",
  head: "embed_out.weight",
  isTied: false,
  body,
});
