import { z } from "zod";
import { mapValues, tabulate } from "../../../base/arrays.ts";
import {
  type Checkpoint,
  type CheckpointFiles,
  findTensor,
  type LazyTensor,
  readConfig,
} from "../../checkpoint/checkpoint.ts";
import { sentencePieceTokenizer } from "../../tokenizer/sentence-piece.ts";
import type { DecoderBlueprint, EncoderBlueprint, TextBlueprint, TranslatorFamily } from "./family.ts";
import { activationSchema } from "./shared/activation.ts";
import { byPieceOrder } from "./shared/tokenizer-files.ts";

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
  num_decoder_layers: count.nullish(),
  tie_word_embeddings: z.boolean().nullish(),
  scale_decoder_outputs: z.boolean().nullish(),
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

function stack(checkpoint: Checkpoint, side: "encoder" | "decoder"): EncoderBlueprint {
  const config = readConfig(configSchema, checkpoint);
  const { d_model: width, d_ff: hidden, num_heads: heads } = config;
  const isDecoder = side === "decoder";
  const layers = (isDecoder && config.num_decoder_layers) || config.num_layers;
  const { gated, activation } = config.feed_forward_proj;
  const inner = heads * config.d_kv;
  const weight = (name: string, ...shape: number[]): LazyTensor =>
    findTensor(checkpoint, [`${side}.${name}.weight`], shape);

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
    embeddings: findTensor(checkpoint, ["shared.weight", `${side}.embed_tokens.weight`], [config.vocab_size, width]),
    positions: {
      relativeBias: weight(
        "block.0.layer.0.SelfAttention.relative_attention_bias",
        config.relative_attention_num_buckets,
        heads,
      ),
    },
    layers: tabulate(layers, (index) => {
      const [attention, cross, feedForward] = [0, 1, isDecoder ? 2 : 1].map((part) => `block.${index}.layer.${part}`);
      return {
        attentionNorm: weight(`${attention}.layer_norm`, width),
        query: weight(`${attention}.SelfAttention.q`, inner, width),
        key: weight(`${attention}.SelfAttention.k`, inner, width),
        value: weight(`${attention}.SelfAttention.v`, inner, width),
        output: weight(`${attention}.SelfAttention.o`, width, inner),
        ...(isDecoder && {
          crossNorm: weight(`${cross}.layer_norm`, width),
          crossQuery: weight(`${cross}.EncDecAttention.q`, inner, width),
          crossKey: weight(`${cross}.EncDecAttention.k`, inner, width),
          crossValue: weight(`${cross}.EncDecAttention.v`, inner, width),
          crossOutput: weight(`${cross}.EncDecAttention.o`, width, inner),
        }),
        feedForwardNorm: weight(`${feedForward}.layer_norm`, width),
        ...(gated && { gate: weight(`${feedForward}.DenseReluDense.wi_0`, hidden, width) }),
        up: weight(`${feedForward}.DenseReluDense.${gated ? "wi_1" : "wi"}`, hidden, width),
        down: weight(`${feedForward}.DenseReluDense.wo`, width, hidden),
        ...(index === layers - 1 && { finalNorm: weight("final_layer_norm", width) }),
      };
    }),
  };
}

function decoder(checkpoint: Checkpoint): DecoderBlueprint {
  const config = readConfig(configSchema, checkpoint);
  const blueprint = stack(checkpoint, "decoder");
  const isScaled = config.tie_word_embeddings !== false && config.scale_decoder_outputs !== false;
  const names = ["lm_head.weight", "shared.weight", "decoder.embed_tokens.weight"];
  const table = findTensor(checkpoint, names, blueprint.embeddings.shape);
  return { ...blueprint, output: { table, scale: isScaled ? config.d_model ** -0.5 : 1 }, startsWithTag: false };
}

export const t5: TranslatorFamily = {
  task: "translate",
  text,
  encoder: (checkpoint) => stack(checkpoint, "encoder"),
  decoder,
};
