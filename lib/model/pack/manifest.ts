import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { withoutRevision } from "./held-id.ts";
import { VARIANT_MARK } from "./variant.ts";

export const PACK_VERSION = 2;
export const PRECISIONS = ["int8", "fp32"] as const;
export type Precision = (typeof PRECISIONS)[number];

/** What a model is made for: to translate, to predict the next token, or to fill in hidden ones as BERT does. */
export const TASK_KINDS = ["translate", "causal", "masked"] as const;
export const taskKindSchema = z.enum(TASK_KINDS).default("translate");

const count = z.int().positive();
const tokenIds = z.array(z.int().nonnegative());

/** Safe as a folder name and in a URL. */
export const nameSchema = z.string().regex(/^[A-Za-z0-9][\w.-]{0,99}$/, "use letters, digits, dots and dashes");

const fileSchema = z.object({ sha256: z.string().regex(/^[0-9a-f]{64}$/), bytes: count });

/** Where a tensor lies in its file. An 8-bit one is a byte a weight, then an fp32 scale for each `block` weights. */
const tensorSchema = z.object({
  shape: z.array(count),
  offset: z.int().nonnegative(),
  block: count.optional(),
  /** Since version 2: each run of this many weights was rotated before it was rounded, and the block is a row. */
  rotation: count.optional(),
});
const weightsSchema = fileSchema.extend({ tensors: z.record(z.string(), tensorSchema) });

/** How a layer computes. The defaults are T5's. Biases and a gate show in a layer's list of tensors. */
const networkSchema = z.object({
  /** The `model_type` of config.json. */
  family: z.string(),
  layers: count,
  heads: count,
  headSize: count,
  width: count,
  norm: z.enum(["rms", "layer"]).default("rms"),
  normEpsilon: z.number(),
  /** Norms follow each residual sum, in place of preceding each block. */
  postNorm: z.boolean().default(false),
  /** The last state follows a norm that the others have not had. */
  finalNorm: z.boolean(),
  activation: z.enum(["relu", "gelu", "tanhGelu", "silu"]).default("relu"),
  embeddingScale: z.number().default(1),
  scoreScale: z.number().default(1),
  /** Key-to-query distances beyond this share the last bucket of the position bias. Absent if positions are absolute. */
  maxRelativeDistance: count.optional(),
  /** A token sees only itself and those before it. */
  causal: z.boolean().optional(),
  /** And of those, only this many. */
  window: count.optional(),
  /** Where neighbouring heads share their keys and values: how many sets there are. */
  keyHeads: count.optional(),
  /** Queries and keys are turned by position × frequency, each of their first dimensions with the one half of them later. */
  rotary: z.object({ frequencies: z.array(z.number()), scale: z.number() }).optional(),
  /** The feed-forward block reads the layer's input, beside the attention and not after it. */
  parallel: z.boolean().optional(),
});

/** The special tokens: the target language's, then the source language's, then the sentence, then `end`. */
const framingSchema = z.object({
  sources: z.record(z.string(), tokenIds),
  targets: z.record(z.string(), tokenIds),
  end: tokenIds,
  /** The checkpoint's own name for a language, as in `{ de: "deu_Latn" }`. */
  tags: z.record(z.string(), z.string()).default({}),
});

/** The file is a SentencePiece model, the merges of a byte-level BPE, a WordPiece vocabulary, or a packed tokenizer.json. */
const tokenizerSchema = fileSchema.extend({
  kind: z.enum(["sentencePiece", "byteLevel", "wordPiece", "json"]).default("sentencePiece"),
  /** JSON from a piece's text to its id. */
  vocabulary: fileSchema.optional(),
  /** With no vocabulary, an id is the piece's own, or else fairseq's, which makes room for the padding token. */
  fairseqIds: z.boolean().default(false),
});

const tableSchema = z.object({ rowsPerFile: count, files: z.array(weightsSchema) });
const someColumns = weightsSchema.extend({ columns: z.array(z.int().nonnegative()) });

/** What turns a state into logits. Where the table is tied, its files are those of the embeddings. */
export const outputSchema = z.object({
  table: tableSchema,
  scale: z.number(),
  bias: weightsSchema.optional(),
  /** The usual state, which is taken from each before it meets an 8-bit table. `bias` then stands for it. */
  centre: z.array(z.number()).optional(),
  /** Some columns of an 8-bit table at fp32, which are used in place of its own. */
  exact: someColumns.optional(),
  /** In version 1: what the table's rounding lost in such columns, which is added to them. */
  residual: someColumns.optional(),
});

/** How a causal model predicts. The samples are as in the pack's own self-check. */
const predictionSchema = z.object({
  output: outputSchema,
  /** The tokens that end a text. */
  ends: tokenIds,
  selfCheck: z.array(z.array(z.number())),
  roundingNoise: z.number().optional(),
});

export const manifestSchema = z.object({
  version: z.literal([1, PACK_VERSION]),
  id: z.string().refine((id) =>
    withoutRevision(id)
      .split(VARIANT_MARK, 3)
      .every((name, at) => at < 2 && nameSchema.safeParse(name).success),
  ),
  /** The hub repository or folder name of the checkpoint. */
  checkpoint: z.string(),
  revision: z.string(),
  precision: z.enum(PRECISIONS),
  kind: taskKindSchema,
  network: networkSchema,
  framing: framingSchema,
  tokenizer: tokenizerSchema,
  embeddings: tableSchema,
  /** T5's `relativeBias`, or else an `absolute` table, any norm of the embeddings and BERT's `segments`. */
  positions: weightsSchema,
  layers: z.array(weightsSchema),
  prediction: predictionSchema.optional(),
  /** Of an 8-bit pack since version 2: the largest error in a distance that was found against fp32. */
  distanceError: z.number().optional(),
  /** A short input and samples of its output, which a back end must reproduce before it is trusted. */
  selfCheck: z.object({ ids: tokenIds, expected: z.array(z.array(z.number())) }),
  /** Since version 2: how far from those samples the outputs lay once the inputs were rounded to bytes. */
  roundingNoise: z.number().optional(),
});

export type PackFile = z.infer<typeof fileSchema>;
export type StoredTensor = z.infer<typeof tensorSchema>;
export type WeightsFile = z.infer<typeof weightsSchema>;
export type Network = z.infer<typeof networkSchema>;
export type Framing = z.infer<typeof framingSchema>;
export type Output = z.infer<typeof outputSchema>;
export type PredictionParts = z.infer<typeof predictionSchema>;
export type Manifest = z.infer<typeof manifestSchema>;

/** What every pack has, whatever its encoder is for. */
export type EncoderParts = Pick<
  Manifest,
  "network" | "tokenizer" | "embeddings" | "positions" | "layers" | "selfCheck" | "roundingNoise"
>;

/** Gives a file's bytes, checked against its checksum. */
export type ReadFile = (file: PackFile) => Promise<Uint8Array>;

export function parseManifest(json: unknown, what = "The model pack"): Manifest {
  return parseVersioned(manifestSchema, PACK_VERSION, json, what);
}

export function outputFiles({ table, bias, exact, residual }: Output): PackFile[] {
  return [bias, exact, residual, ...table.files].filter((file) => file !== undefined);
}

export function eachOnce(files: readonly PackFile[]): PackFile[] {
  return [...new Map(files.map((file) => [file.sha256, file])).values()];
}

type Parts = EncoderParts & Pick<Manifest, "prediction">;

/** The files that every sentence needs. */
export function coreFiles({ tokenizer, positions, layers, prediction }: Parts): PackFile[] {
  const vocabulary = tokenizer.vocabulary ? [tokenizer.vocabulary] : [];
  return [tokenizer, ...vocabulary, positions, ...layers, ...(prediction ? outputFiles(prediction.output) : [])];
}

export function allFiles(manifest: Parts): PackFile[] {
  return eachOnce([...coreFiles(manifest), ...manifest.embeddings.files]);
}
