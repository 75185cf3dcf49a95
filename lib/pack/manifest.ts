import { z } from "zod";
import { parseVersioned } from "../parse.ts";

export const PACK_VERSION = 1;
export const PRECISIONS = ["int8", "fp32"] as const;
export type Precision = (typeof PRECISIONS)[number];

const count = z.int().positive();
const tokenIds = z.array(z.int().nonnegative());

/** Safe as a folder name and in a URL. */
export const nameSchema = z.string().regex(/^[A-Za-z0-9][\w.-]{0,99}$/, "use letters, digits, dots and dashes");

const fileSchema = z.object({ sha256: z.string().regex(/^[0-9a-f]{64}$/), bytes: count });

/** Where a tensor lies in its file. An 8-bit one is a byte a weight, then an fp32 scale for each `block` weights. */
const tensorSchema = z.object({ shape: z.array(count), offset: z.int().nonnegative(), block: count.optional() });

const weightsSchema = fileSchema.extend({ tensors: z.record(z.string(), tensorSchema) });

const networkSchema = z.object({
  family: z.literal("t5"),
  layers: count,
  heads: count,
  headSize: count,
  width: count,
  normEpsilon: z.number(),
  /** The last state follows a norm that the others have not had. */
  finalNorm: z.boolean(),
  /** Key-to-query distances beyond this share the last bucket of the position bias. */
  maxRelativeDistance: count,
});

/** The special tokens: the target language's, then the source language's, then the sentence, then `end`. */
const framingSchema = z.object({
  sources: z.record(z.string(), tokenIds),
  targets: z.record(z.string(), tokenIds),
  end: tokenIds,
});

export const manifestSchema = z.object({
  version: z.literal(PACK_VERSION),
  id: nameSchema,
  /** The hub repository or folder name of the checkpoint. */
  checkpoint: z.string(),
  revision: z.string(),
  precision: z.enum(PRECISIONS),
  network: networkSchema,
  framing: framingSchema,
  tokenizer: fileSchema,
  embeddings: z.object({ rowsPerFile: count, files: z.array(weightsSchema) }),
  positions: weightsSchema,
  layers: z.array(weightsSchema),
  /** A short input and samples of its output, which a back end must reproduce before it is trusted. */
  selfCheck: z.object({ ids: tokenIds, expected: z.array(z.array(z.number())) }),
});

export type PackFile = z.infer<typeof fileSchema>;
export type StoredTensor = z.infer<typeof tensorSchema>;
export type WeightsFile = z.infer<typeof weightsSchema>;
export type Network = z.infer<typeof networkSchema>;
export type Framing = z.infer<typeof framingSchema>;
export type Manifest = z.infer<typeof manifestSchema>;

/** Gives a file's bytes, checked against its checksum. */
export type ReadFile = (file: PackFile) => Promise<Uint8Array>;

export function parseManifest(json: unknown, what = "The model pack"): Manifest {
  return parseVersioned(manifestSchema, PACK_VERSION, json, what);
}

/** The files that every sentence needs. */
export function coreFiles({ tokenizer, positions, layers }: Manifest): PackFile[] {
  return [tokenizer, positions, ...layers];
}

export function allFiles(manifest: Manifest): PackFile[] {
  return [...coreFiles(manifest), ...manifest.embeddings.files];
}
