import { z } from "zod";
import { tabulate } from "../../arrays.ts";
import { parseWith } from "../../parse.ts";
import { sentencePieceTokenizer } from "../../tokenizer/tokenizer.ts";
import { type Checkpoint, findTensor, type LazyTensor } from "../checkpoint.ts";
import type { Blueprint } from "./family.ts";

const count = z.int().positive();

const configSchema = z.object({
  vocab_size: count,
  d_model: count,
  d_ff: count,
  d_kv: count,
  num_heads: count,
  num_layers: count,
  feed_forward_proj: z.literal("relu").default("relu"),
  layer_norm_epsilon: z.number().default(1e-6),
  relative_attention_num_buckets: count.default(32),
  relative_attention_max_distance: count.default(128),
  eos_token_id: z.int().default(1),
});

/** The languages that T5 was trained to translate English into. */
const TARGETS = { de: "German", fr: "French", ro: "Romanian" };

export async function t5(checkpoint: Checkpoint): Promise<Blueprint> {
  const config = parseWith(configSchema, checkpoint.config, `The config.json of ${checkpoint.name}`);
  const { d_model: width, d_ff: hidden, num_heads: heads, num_layers: layers } = config;
  const inner = heads * config.d_kv;
  const tokenizer = await checkpoint.readFile("spiece.model");
  const tokenize = sentencePieceTokenizer(tokenizer);
  const prefix = (language: string): number[] => tokenize(`translate English to ${language}:`).map(({ id }) => id);
  const weight = (name: string, ...shape: number[]): LazyTensor =>
    findTensor(checkpoint, [`encoder.${name}.weight`], shape);

  return {
    network: {
      family: "t5",
      layers,
      heads,
      headSize: config.d_kv,
      width,
      normEpsilon: config.layer_norm_epsilon,
      finalNorm: true,
      maxRelativeDistance: config.relative_attention_max_distance,
    },
    framing: {
      sources: { en: [] },
      targets: Object.fromEntries(Object.entries(TARGETS).map(([code, language]) => [code, prefix(language)])),
      end: [config.eos_token_id],
    },
    tokenizer,
    embeddings: findTensor(checkpoint, ["shared.weight", "encoder.embed_tokens.weight"], [config.vocab_size, width]),
    positions: {
      relativeBias: weight(
        "block.0.layer.0.SelfAttention.relative_attention_bias",
        config.relative_attention_num_buckets,
        heads,
      ),
    },
    layers: tabulate(layers, (index) => {
      const [attention, feedForward] = [0, 1].map((part) => `block.${index}.layer.${part}`);
      return {
        attentionNorm: weight(`${attention}.layer_norm`, width),
        query: weight(`${attention}.SelfAttention.q`, inner, width),
        key: weight(`${attention}.SelfAttention.k`, inner, width),
        value: weight(`${attention}.SelfAttention.v`, inner, width),
        output: weight(`${attention}.SelfAttention.o`, width, inner),
        feedForwardNorm: weight(`${feedForward}.layer_norm`, width),
        up: weight(`${feedForward}.DenseReluDense.wi`, hidden, width),
        down: weight(`${feedForward}.DenseReluDense.wo`, width, hidden),
        ...(index === layers - 1 && { finalNorm: weight("final_layer_norm", width) }),
      };
    }),
  };
}
