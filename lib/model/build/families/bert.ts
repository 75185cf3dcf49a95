import { z } from "zod";
import { tabulate } from "../../../base/arrays.ts";
import { MAX_PAIR_TOKENS } from "../../../base/limits.ts";
import {
  type Checkpoint,
  type CheckpointFiles,
  findTensor,
  type LazyTensor,
  readConfig,
  sliceRows,
} from "../../checkpoint/checkpoint.ts";
import { readingFraming } from "../../task.ts";
import type { EncoderBlueprint, MaskedFamily, TextBlueprint } from "./family.ts";
import { FAIRSEQ_FIRST_POSITION } from "./shared/absolute-positions.ts";
import { activationSchema } from "./shared/activation.ts";
import { bertText } from "./shared/bert-text.ts";
import { noPrunedHeads, onlyAs } from "./shared/settings.ts";

const count = z.int().positive();

const configSchema = z
  .object({
    model_type: z.string(),
    vocab_size: count,
    hidden_size: count,
    intermediate_size: count,
    num_attention_heads: count,
    num_hidden_layers: count,
    max_position_embeddings: count.default(512),
    type_vocab_size: count.default(2),
    layer_norm_eps: z.number().default(1e-12),
    hidden_act: activationSchema.default("gelu"),
    position_embedding_type: onlyAs("absolute"),
    is_decoder: onlyAs(false),
    add_cross_attention: onlyAs(false),
    pruned_heads: noPrunedHeads,
  })
  .refine((config) => config.hidden_size % config.num_attention_heads === 0, "the heads do not divide hidden_size");

/** A model that was saved with a head has its encoder's tensors under the prefix. */
function encoderOf(checkpoint: Checkpoint, prefix: string, firstPosition = 0): EncoderBlueprint {
  const config = readConfig(configSchema, checkpoint);
  const { hidden_size: width, intermediate_size: hidden, num_attention_heads: heads } = config;
  const { num_hidden_layers: layers, max_position_embeddings: positions } = config;

  function tensor(name: string, ...shape: number[]): LazyTensor {
    // The first BERTs keep TensorFlow's names for a norm's two vectors.
    const names = [name, name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")];
    return findTensor(checkpoint, [...names, ...names.map((spelling) => prefix + spelling)], shape);
  }
  const withBias = (ours: string, theirs: string, ...shape: number[]): Record<string, LazyTensor> => ({
    [ours]: tensor(`${theirs}.weight`, ...shape),
    [`${ours}Bias`]: tensor(`${theirs}.bias`, shape[0]),
  });

  return {
    network: {
      family: config.model_type,
      layers,
      heads,
      headSize: width / heads,
      width,
      norm: "layer",
      normEpsilon: config.layer_norm_eps,
      postNorm: true,
      finalNorm: false,
      activation: config.hidden_act,
      embeddingScale: 1,
      scoreScale: 1 / Math.sqrt(width / heads),
    },
    embeddings: tensor("embeddings.word_embeddings.weight", config.vocab_size, width),
    positions: {
      absolute: sliceRows(
        tensor("embeddings.position_embeddings.weight", positions, width),
        firstPosition,
        Math.min(MAX_PAIR_TOKENS, positions - firstPosition),
      ),
      segments: tensor("embeddings.token_type_embeddings.weight", config.type_vocab_size, width),
      ...withBias("embeddingNorm", "embeddings.LayerNorm", width),
    },
    layers: tabulate(layers, (index) => ({
      ...withBias("query", `encoder.layer.${index}.attention.self.query`, width, width),
      ...withBias("key", `encoder.layer.${index}.attention.self.key`, width, width),
      ...withBias("value", `encoder.layer.${index}.attention.self.value`, width, width),
      ...withBias("output", `encoder.layer.${index}.attention.output.dense`, width, width),
      ...withBias("attentionNorm", `encoder.layer.${index}.attention.output.LayerNorm`, width),
      ...withBias("up", `encoder.layer.${index}.intermediate.dense`, hidden, width),
      ...withBias("down", `encoder.layer.${index}.output.dense`, width, hidden),
      ...withBias("feedForwardNorm", `encoder.layer.${index}.output.LayerNorm`, width),
    })),
  };
}

async function text(files: CheckpointFiles): Promise<TextBlueprint> {
  readConfig(configSchema, files);
  const { tokenizer, framing } = await bertText(files);
  return { tokenizer, framing: readingFraming(framing.start, framing.end) };
}

export const bert: MaskedFamily = { task: "masked", text, encoder: (checkpoint) => encoderOf(checkpoint, "bert.") };

/** Also XLM-R. */
export const roberta: MaskedFamily = {
  task: "masked",
  text,
  encoder(checkpoint) {
    // Its positions are counted from the one after the padding's id.
    readConfig(z.object({ pad_token_id: onlyAs(FAIRSEQ_FIRST_POSITION - 1) }), checkpoint);
    return encoderOf(checkpoint, "roberta.", FAIRSEQ_FIRST_POSITION);
  },
};
