import { z } from "zod";
import { mapValues, tabulate } from "../../arrays.ts";
import { sentencePieceTokenizer } from "../../tokenizer/sentence-piece.ts";
import { type Checkpoint, type CheckpointFiles, findTensor, type LazyTensor, readConfig } from "../checkpoint.ts";
import { activationSchema } from "./activation.ts";
import type { EncoderBlueprint, Family, TextBlueprint } from "./family.ts";
import { byPieceOrder } from "./tokenizer-files.ts";

const count = z.int().positive();

/** As in "relu" or "gated-silu". For the sake of old checkpoints, "gated-gelu" means the tanh form. */
const feedForwardSchema = z
  .string()
  .transform((name) => ({
    gated: name.startsWith("gated-"),
    activation: name === "gated-gelu" ? "gelu_new" : name.replace("gated-", ""),
  }))
  .pipe(z.object({ gated: z.boolean(), activation: activationSchema }));

const configSchema = z.object({
  vocab_size: count,
  d_model: count,
  d_ff: count,
  d_kv: count,
  num_heads: count,
  num_layers: count,
  feed_forward_proj: feedForwardSchema.prefault("relu"),
  layer_norm_epsilon: z.number().default(1e-6),
  relative_attention_num_buckets: count.default(32),
  relative_attention_max_distance: count.default(128),
  eos_token_id: z.int().default(1),
});

/** The languages that T5 was trained to translate English into. */
const TARGETS = { de: "German", fr: "French", ro: "Romanian" };

async function text(files: CheckpointFiles): Promise<TextBlueprint> {
  const tokenizer = await byPieceOrder(files, "spiece.model", false);
  const tokenize = sentencePieceTokenizer(tokenizer.file);
  const targets = mapValues(TARGETS, (language) => tokenize(`translate English to ${language}:`).map(({ id }) => id));
  const end = [readConfig(configSchema, files).eos_token_id];
  return { tokenizer, framing: { sources: { en: [] }, targets, end, tags: {} } };
}

function encoder(checkpoint: Checkpoint): EncoderBlueprint {
  const config = readConfig(configSchema, checkpoint);
  const { d_model: width, d_ff: hidden, num_heads: heads, num_layers: layers } = config;
  const { gated, activation } = config.feed_forward_proj;
  const inner = heads * config.d_kv;
  const weight = (name: string, ...shape: number[]): LazyTensor =>
    findTensor(checkpoint, [`encoder.${name}.weight`], shape);

  return {
    network: {
      family: "t5",
      layers,
      heads,
      headSize: config.d_kv,
      width,
      norm: "rms",
      normEpsilon: config.layer_norm_epsilon,
      postNorm: false,
      finalNorm: true,
      activation,
      embeddingScale: 1,
      scoreScale: 1,
      maxRelativeDistance: config.relative_attention_max_distance,
    },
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
        ...(gated && { gate: weight(`${feedForward}.DenseReluDense.wi_0`, hidden, width) }),
        up: weight(`${feedForward}.DenseReluDense.${gated ? "wi_1" : "wi"}`, hidden, width),
        down: weight(`${feedForward}.DenseReluDense.wo`, width, hidden),
        ...(index === layers - 1 && { finalNorm: weight("final_layer_norm", width) }),
      };
    }),
  };
}

export const t5: Family = { text, encoder };
