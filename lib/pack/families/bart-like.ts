import { z } from "zod";
import { tabulate } from "../../arrays.ts";
import { MAX_TOKENS } from "../../limits.ts";
import {
  type Checkpoint,
  type CheckpointFiles,
  findTensor,
  type LazyTensor,
  readConfig,
  sliceRows,
} from "../checkpoint.ts";
import type { PositionTable } from "./absolute-positions.ts";
import { activationSchema } from "./activation.ts";
import type { EncoderBlueprint } from "./family.ts";

/** How the families that share BART's tensor names differ. */
export interface Architecture {
  /** A pre-norm stack also ends with a norm. */
  postNorm: boolean;
  embeddingNorm: boolean;
  positions: PositionTable;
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
    max_position_embeddings: count.default(1024),
    activation_function: activationSchema.optional(),
    scale_embedding: z.boolean().optional(),
  })
  .refine((config) => config.d_model % config.encoder_attention_heads === 0, "the heads do not divide d_model");

/** One table under several names, of which a file may keep any. The encoder's own comes first, in case it is untied. */
const EMBEDDINGS = ["encoder.embed_tokens", "shared", "decoder.embed_tokens", "lm_head"];

export function endOfSentence(files: CheckpointFiles, usual: number): number {
  return readConfig(z.object({ eos_token_id: z.int().nonnegative().default(usual) }), files).eos_token_id;
}

export function bartLikeEncoder(checkpoint: Checkpoint, architecture: Architecture): EncoderBlueprint {
  const { postNorm, embeddingNorm, defaults } = architecture;
  const config = readConfig(configSchema, checkpoint);
  const { d_model: width, encoder_ffn_dim: hidden, encoder_attention_heads: heads, encoder_layers: layers } = config;
  const spellings = (name: string): string[] => [`model.${name}`, name];
  const tensor = (name: string, ...shape: number[]): LazyTensor => findTensor(checkpoint, spellings(name), shape);
  const withBias = (ours: string, theirs: string, ...shape: number[]): Record<string, LazyTensor> => ({
    [ours]: tensor(`encoder.${theirs}.weight`, ...shape),
    [`${ours}Bias`]: tensor(`encoder.${theirs}.bias`, shape[0]),
  });

  const positionsName = "encoder.embed_positions.weight";
  const positions = architecture.positions({
    length: config.max_position_embeddings,
    width,
    isStored: spellings(positionsName).some((name) => checkpoint.tensors.has(name)),
    stored: (rows) => tensor(positionsName, rows, width),
  });
  const embeddingNames = EMBEDDINGS.flatMap((name) => spellings(`${name}.weight`));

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
    embeddings: findTensor(checkpoint, embeddingNames, [config.vocab_size, width]),
    positions: {
      absolute: sliceRows(positions, 0, Math.min(MAX_TOKENS, config.max_position_embeddings)),
      ...(embeddingNorm && withBias("embeddingNorm", "layernorm_embedding", width)),
    },
    layers: tabulate(layers, (index) => ({
      ...withBias("attentionNorm", `layers.${index}.self_attn_layer_norm`, width),
      ...withBias("query", `layers.${index}.self_attn.q_proj`, width, width),
      ...withBias("key", `layers.${index}.self_attn.k_proj`, width, width),
      ...withBias("value", `layers.${index}.self_attn.v_proj`, width, width),
      ...withBias("output", `layers.${index}.self_attn.out_proj`, width, width),
      ...withBias("feedForwardNorm", `layers.${index}.final_layer_norm`, width),
      ...withBias("up", `layers.${index}.fc1`, hidden, width),
      ...withBias("down", `layers.${index}.fc2`, width, hidden),
      ...(!postNorm && index === layers - 1 && withBias("finalNorm", "layer_norm", width)),
    })),
  };
}
