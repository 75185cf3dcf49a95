import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";
import { ENCODER_PACK_VERSION, encoderManifestSchema } from "../../model/pack/encoder-manifest.ts";
import { allFiles, type PackFile } from "../../model/pack/manifest.ts";

const TAGGER_VERSION = 2;

export const calibrationSchema = z.object({
  /** The labelled pairs among which a score is a chance. */
  on: z.string(),
  /** Of a pair's logit less its threshold, so that the sigmoid is a chance. */
  scale: z.number().positive(),
  /** The score that few good translations pass. */
  safe: z.number().min(0).max(1),
  /** The shares of held-out good translations in equal bins of the score. */
  translations: z.array(z.number()),
});

export type Calibration = z.infer<typeof calibrationSchema>;

/** How the heads read the encoder. docs/divergence-training.md defines each key. */
const designSchema = z.object({
  form: z.enum(["aligned", "joined"]),
  layers: z.array(z.int().nonnegative()).min(1),
  thresholds: z.object({ pair: z.number(), word: z.number() }),
  /** Absent from a tagger of version 1. */
  calibration: calibrationSchema.nullish(),
});

const settingsSchema = designSchema.extend({
  version: z.literal([1, TAGGER_VERSION]),
  base: z.object({ repository: z.string(), revision: z.string() }),
  adapter: z.boolean(),
});

/** An encoder's pack, with any adapter merged in, and the heads in a file like a layer's. */
const taggerManifestSchema = encoderManifestSchema.extend({
  tagger: designSchema.extend({ heads: encoderManifestSchema.shape.positions }),
});

/** The tagger.json of a trained tagger's folder. */
export type TaggerSettings = z.infer<typeof settingsSchema>;
export type TaggerManifest = z.infer<typeof taggerManifestSchema>;

export function taggerFiles(manifest: TaggerManifest): PackFile[] {
  return [manifest.tagger.heads, ...allFiles(manifest)];
}

export function parseTaggerSettings(json: unknown, what: string): TaggerSettings {
  return parseVersioned(settingsSchema, TAGGER_VERSION, json, what);
}

export function parseTaggerManifest(json: unknown, what = "The tagger's pack"): TaggerManifest {
  return parseVersioned(taggerManifestSchema, ENCODER_PACK_VERSION, json, what);
}
