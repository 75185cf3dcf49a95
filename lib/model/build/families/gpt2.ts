import { z } from "zod";
import { tabulate } from "../../../base/arrays.ts";
import { MAX_TOKENS } from "../../../base/limits.ts";
import { columnsAsRows, type LazyTensor, sliceRows } from "../../checkpoint/checkpoint.ts";
import type { EncoderBlueprint } from "./family.ts";
import { activationSchema } from "./shared/activation.ts";
import { causalFamily, type FindWeights } from "./shared/causal.ts";
import { noPrunedHeads, onlyAs } from "./shared/settings.ts";

const count = z.int().positive();

const configSchema = z
  .object({
    vocab_size: count,
    n_embd: count,
    n_head: count,
    n_layer: count,
    n_inner: count.nullish(),
    n_positions: count.default(1024),
    layer_norm_epsilon: z.number().default(1e-5),
    activation_function: activationSchema.default("tanhGelu"),
    scale_attn_weights: z.boolean().default(true),
    scale_attn_by_inverse_layer_idx: onlyAs(false),
    add_cross_attention: onlyAs(false),
    pruned_heads: noPrunedHeads,
  })
  .refine((config) => config.n_embd % config.n_head === 0, "the heads do not divide n_embd");

function body(config: z.infer<typeof configSchema>, find: FindWeights): EncoderBlueprint {
  const { n_embd: width, n_head: heads, n_layer: layers, n_positions: positions } = config;
  const hidden = config.n_inner ?? 4 * width;

  const norm = (ours: string, theirs: string): Record<string, LazyTensor> => ({
    [ours]: find(`${theirs}.weight`, width),
    [`${ours}Bias`]: find(`${theirs}.bias`, width),
  });
  /** GPT-2 stores a matrix as [in, out], and the queries', keys' and values' side by side. */
  const projections = (ours: string[], theirs: string, inputs: number, outputs: number): Record<string, LazyTensor> =>
    Object.fromEntries(
      ours.flatMap((name, part) => [
        [name, columnsAsRows(find(`${theirs}.weight`, inputs, ours.length * outputs), part * outputs, outputs)],
        [`${name}Bias`, sliceRows(find(`${theirs}.bias`, ours.length * outputs), part * outputs, outputs)],
      ]),
    );

  return {
    network: {
      family: "gpt2",
      layers,
      heads,
      headSize: width / heads,
      width,
      norm: "layer",
      normEpsilon: config.layer_norm_epsilon,
      postNorm: false,
      finalNorm: true,
      activation: config.activation_function,
      embeddingScale: 1,
      scoreScale: config.scale_attn_weights ? 1 / Math.sqrt(width / heads) : 1,
    },
    embeddings: find("wte.weight", config.vocab_size, width),
    positions: { absolute: sliceRows(find("wpe.weight", positions, width), 0, Math.min(MAX_TOKENS, positions)) },
    layers: tabulate(layers, (index) => ({
      ...norm("attentionNorm", `h.${index}.ln_1`),
      ...projections(["query", "key", "value"], `h.${index}.attn.c_attn`, width, width),
      ...projections(["output"], `h.${index}.attn.c_proj`, width, width),
      ...norm("feedForwardNorm", `h.${index}.ln_2`),
      ...projections(["up"], `h.${index}.mlp.c_fc`, width, hidden),
      ...projections(["down"], `h.${index}.mlp.c_proj`, hidden, width),
      ...(index === layers - 1 && norm("finalNorm", "ln_f")),
    })),
  };
}

export const gpt2 = causalFamily({
  config: configSchema,
  prefix: "transformer.",
  head: "lm_head.weight",
  isTied: true,
  body,
});
