import { z } from "zod";
import { tabulate } from "../../../../base/arrays.ts";
import { MAX_TOKENS } from "../../../../base/limits.ts";
import {
  type Checkpoint,
  type CheckpointFiles,
  findTensor,
  type LazyTensor,
  readConfig,
  sliceRows,
} from "../../../checkpoint/checkpoint.ts";
import type { DecoderBlueprint, EncoderBlueprint, TranslatorFamily } from "../family.ts";
import type { PositionTable } from "./absolute-positions.ts";
import { activationSchema } from "./activation.ts";

/** How the families that share BART's tensor names differ. */
export interface Architecture {
  /** A pre-norm stack also ends with a norm. */
  postNorm: boolean;
  embeddingNorm: boolean;
  positions: PositionTable;
  /** A translation starts with its language's tag. */
  startsWithTag: boolean;
  /** For a config.json that leaves them out. */
  defaults: { activation: "gelu" | "relu"; scaleEmbedding: boolean };
}

const count = z.int().positive();

const configSchema = z
  .object({
    model_type: z.string(),
    vocab_size: count,
    d_model: count,
    encoder_ffn_dim: count,
    encoder_attention_heads: count,
    encoder_layers: count,
    decoder_vocab_size: count.nullish(),
    decoder_ffn_dim: count,
    decoder_attention_heads: count,
    decoder_layers: count,
    share_encoder_decoder_embeddings: z.boolean().default(true),
    max_position_embeddings: count.default(1024),
    activation_function: activationSchema.optional(),
    scale_embedding: z.boolean().optional(),
  })
  .refine(
    (config) =>
      [config.encoder_attention_heads, config.decoder_attention_heads].every((heads) => config.d_model % heads === 0),
    "the heads do not divide d_model",
  );

/** One table under several names, of which a file may keep any. */
const TABLE_NAMES = ["shared", "encoder.embed_tokens", "decoder.embed_tokens", "lm_head"];
const BIAS = "final_logits_bias";
/** Marian's, where the two languages do not share ids. */
const TARGET_VOCABULARY = "target_vocab.json";

const spellings = (name: string): string[] => [`model.${name}`, name];

/** A table's `own` name comes first, in case it is untied. */
function findTable(checkpoint: Checkpoint, own: string[], shape: number[]): LazyTensor {
  return findTensor(
    checkpoint,
    [...own, ...TABLE_NAMES].flatMap((name) => spellings(`${name}.weight`)),
    shape,
  );
}

export function endOfSentence(files: CheckpointFiles, usual: number): number {
  return readConfig(z.object({ eos_token_id: z.int().nonnegative().default(usual) }), files).eos_token_id;
}

function stack(checkpoint: Checkpoint, architecture: Architecture, side: "encoder" | "decoder"): EncoderBlueprint {
  const { postNorm, embeddingNorm, defaults } = architecture;
  const config = readConfig(configSchema, checkpoint);
  const { d_model: width, [`${side}_ffn_dim` as const]: hidden, [`${side}_layers` as const]: layers } = config;
  const heads = config[`${side}_attention_heads`];
  const isDecoder = side === "decoder";
  const rows =
    (isDecoder && !config.share_encoder_decoder_embeddings && config.decoder_vocab_size) || config.vocab_size;
  const tensor = (name: string, ...shape: number[]): LazyTensor => findTensor(checkpoint, spellings(name), shape);
  const withBias = (ours: string, theirs: string, ...shape: number[]): Record<string, LazyTensor> => ({
    [ours]: tensor(`${side}.${theirs}.weight`, ...shape),
    [`${ours}Bias`]: tensor(`${side}.${theirs}.bias`, shape[0]),
  });

  const positionsName = `${side}.embed_positions.weight`;
  const positions = architecture.positions({
    length: config.max_position_embeddings,
    width,
    isStored: spellings(positionsName).some((name) => checkpoint.tensors.has(name)),
    stored: (rows) => tensor(positionsName, rows, width),
  });

  return {
    network: {
      family: config.model_type,
      layers,
      heads,
      headSize: width / heads,
      width,
      norm: "layer",
      normEpsilon: 1e-5,
      postNorm,
      finalNorm: !postNorm,
      activation: config.activation_function ?? defaults.activation,
      embeddingScale: (config.scale_embedding ?? defaults.scaleEmbedding) ? Math.sqrt(width) : 1,
      scoreScale: 1 / Math.sqrt(width / heads),
    },
    embeddings: findTable(checkpoint, [`${side}.embed_tokens`], [rows, width]),
    positions: {
      absolute: sliceRows(positions, 0, Math.min(isDecoder ? Infinity : MAX_TOKENS, config.max_position_embeddings)),
      ...(embeddingNorm && withBias("embeddingNorm", "layernorm_embedding", width)),
    },
    layers: tabulate(layers, (index) => ({
      ...withBias("attentionNorm", `layers.${index}.self_attn_layer_norm`, width),
      ...withBias("query", `layers.${index}.self_attn.q_proj`, width, width),
      ...withBias("key", `layers.${index}.self_attn.k_proj`, width, width),
      ...withBias("value", `layers.${index}.self_attn.v_proj`, width, width),
      ...withBias("output", `layers.${index}.self_attn.out_proj`, width, width),
      ...(isDecoder && {
        ...withBias("crossNorm", `layers.${index}.encoder_attn_layer_norm`, width),
        ...withBias("crossQuery", `layers.${index}.encoder_attn.q_proj`, width, width),
        ...withBias("crossKey", `layers.${index}.encoder_attn.k_proj`, width, width),
        ...withBias("crossValue", `layers.${index}.encoder_attn.v_proj`, width, width),
        ...withBias("crossOutput", `layers.${index}.encoder_attn.out_proj`, width, width),
      }),
      ...withBias("feedForwardNorm", `layers.${index}.final_layer_norm`, width),
      ...withBias("up", `layers.${index}.fc1`, hidden, width),
      ...withBias("down", `layers.${index}.fc2`, width, hidden),
      ...(!postNorm && index === layers - 1 && withBias("finalNorm", "layer_norm", width)),
    })),
  };
}

function decoder(checkpoint: Checkpoint, architecture: Architecture): DecoderBlueprint {
  const blueprint = stack(checkpoint, architecture, "decoder");
  const { shape } = blueprint.embeddings;
  const bias = checkpoint.tensors.has(BIAS)
    ? { ...findTensor(checkpoint, [BIAS], [1, shape[0]]), shape: [shape[0]] }
    : undefined;
  return {
    ...blueprint,
    output: { table: findTable(checkpoint, ["lm_head", "decoder.embed_tokens"], shape), scale: 1, bias },
    startsWithTag: architecture.startsWithTag,
    vocabularyFile: checkpoint.hasFile(TARGET_VOCABULARY) ? TARGET_VOCABULARY : undefined,
  };
}

export function bartLike(architecture: Architecture): Omit<TranslatorFamily, "text"> {
  return {
    task: "translate",
    encoder: (checkpoint) => stack(checkpoint, architecture, "encoder"),
    decoder: (checkpoint) => decoder(checkpoint, architecture),
  };
}
