import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { eachOnce, manifestSchema, outputFiles, outputSchema, type PackFile } from "./manifest.ts";

export const DECODER_VERSION = 2;

const tokenId = z.int().nonnegative();

/** How a checkpoint asks to be decoded. Lengths count the start token, as in transformers. */
const generationSchema = z.object({
  start: tokenId,
  ends: z.array(tokenId).min(1),
  beams: z.int().positive(),
  minLength: z.int().nonnegative(),
  maxLength: z.int().min(2),
  lengthPenalty: z.number(),
  earlyStopping: z.union([z.boolean(), z.literal("never")]),
  forcedFirst: tokenId.optional(),
  /** Takes the last place of a translation that reaches `maxLength`. */
  forcedLast: tokenId.optional(),
  /** Runs of tokens that must not occur. */
  banned: z.array(z.array(tokenId).min(1)),
  /** No run of this many tokens may occur twice. 0 allows any. */
  noRepeatSize: z.int().nonnegative(),
  repetitionPenalty: z.number().positive(),
  /** Whether the probabilities are made to sum to 1 again after the bans and penalties. */
  renormalize: z.boolean(),
});

const decoderSchema = manifestSchema
  .pick({
    id: true,
    revision: true,
    precision: true,
    network: true,
    tokenizer: true,
    embeddings: true,
    positions: true,
    layers: true,
    roundingNoise: true,
  })
  .extend({
    version: z.literal([1, DECODER_VERSION]),
    output: outputSchema,
    generation: generationSchema,
    /** For the target languages that have settings of their own. */
    generationByTarget: z.record(z.string(), generationSchema),
    /** A translation starts with the tag that the target language has as a source. */
    startsWithTag: z.boolean(),
    /** Samples of the output for a fixed input, which a back end must reproduce before it is trusted. */
    selfCheck: z.array(z.array(z.number())),
  });

export type Generation = z.infer<typeof generationSchema>;
export type DecoderManifest = z.infer<typeof decoderSchema>;

export function parseDecoderManifest(json: unknown, what = "The model's decoder"): DecoderManifest {
  return parseVersioned(decoderSchema, DECODER_VERSION, json, what);
}

/** Each file once. The tokenizer and a tied table are also files of the encoder's pack. */
export function decoderFiles({ tokenizer, embeddings, output, positions, layers }: DecoderManifest): PackFile[] {
  const vocabulary = tokenizer.vocabulary ? [tokenizer.vocabulary] : [];
  return eachOnce([tokenizer, ...vocabulary, positions, ...layers, ...outputFiles(output), ...embeddings.files]);
}
