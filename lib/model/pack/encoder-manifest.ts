import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { manifestSchema } from "./manifest.ts";

export const ENCODER_PACK_VERSION = 2;

const tokenIds = z.array(z.int().nonnegative());

/** The special tokens around a pair. Where it is `segmented`, the tokens after `between` are BERT's second segment. */
const pairFramingSchema = z.object({ start: tokenIds, between: tokenIds, end: tokenIds, segmented: z.boolean() });

/** The pack of a BERT that reads pairs of sentences. */
export const encoderManifestSchema = manifestSchema.omit({ id: true, kind: true, prediction: true }).extend({
  version: z.literal([1, ENCODER_PACK_VERSION]),
  framing: pairFramingSchema,
  /** A checksum of the files that it was made of, which tells when to make it again. */
  builtFrom: z.string().optional(),
});

export type PairFraming = z.infer<typeof pairFramingSchema>;
export type EncoderManifest = z.infer<typeof encoderManifestSchema>;

export function parseEncoderManifest(json: unknown, what = "The encoder's pack"): EncoderManifest {
  return parseVersioned(encoderManifestSchema, ENCODER_PACK_VERSION, json, what);
}
