import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import {
  type Checkpoint,
  type CheckpointFiles,
  findTensor,
  type LazyTensor,
  readConfig,
} from "../../../checkpoint/checkpoint.ts";
import { readingFraming } from "../../../task.ts";
import type { CausalBlueprint, CausalFamily, EncoderBlueprint } from "../family.ts";
import { onlyAs } from "./settings.ts";
import { tokenizerFromJson } from "./tokenizer-json.ts";

const tokenId = z.int().nonnegative();

const tokensSchema = z.object({
  bos_token_id: tokenId.nullish(),
  eos_token_id: z.union([tokenId, z.array(tokenId)]).nullish(),
  tie_word_embeddings: z.boolean().nullish(),
  is_causal: onlyAs(true),
});

/** Finds a tensor of the model's body, which lies under a prefix if the model was saved with its head. */
export type FindWeights = (name: string, ...shape: number[]) => LazyTensor;

interface Layout<Config> {
  config: z.ZodType<Config>;
  prefix: string;
  /** The table of logits, and whether that is the embeddings' if config.json does not say. */
  head: string;
  isTied: boolean;
  body(config: Config, find: FindWeights): EncoderBlueprint;
}

function specialTokens(files: CheckpointFiles): { start: number; ends: number[] } {
  const { bos_token_id: first, eos_token_id: last } = readConfig(tokensSchema, files);
  const ends = [last ?? []].flat();
  const start = first ?? ends[0];
  if (start === undefined)
    throw new UserError(
      `The config.json of ${files.name} has neither bos_token_id nor eos_token_id, so no text can begin.`,
    );
  return { start, ends };
}

/** What the decoder-only families share: how a text begins, and the table of logits. */
export function causalFamily<Config>({ config, prefix, head, isTied, body }: Layout<Config>): CausalFamily {
  return {
    task: "causal",
    async text(files) {
      readConfig(config, files);
      return { tokenizer: await tokenizerFromJson(files), framing: readingFraming([specialTokens(files).start], []) };
    },
    encoder(checkpoint: Checkpoint): CausalBlueprint {
      const find: FindWeights = (name, ...shape) => findTensor(checkpoint, [prefix + name, name], shape);
      const blueprint = body(readConfig(config, checkpoint), find);
      const { embeddings, network } = blueprint;
      // As in transformers, a table that is stored counts even where config.json ties it.
      const table =
        (readConfig(tokensSchema, checkpoint).tie_word_embeddings ?? isTied) && !checkpoint.tensors.has(head)
          ? embeddings
          : findTensor(checkpoint, [head], embeddings.shape);
      const { ends } = specialTokens(checkpoint);
      return { ...blueprint, network: { ...network, causal: true }, output: { table, scale: 1 }, ends };
    },
  };
}
