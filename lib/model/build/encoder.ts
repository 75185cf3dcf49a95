import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { ENCODER_PACK_VERSION, type EncoderManifest } from "../pack/encoder-manifest.ts";
import { type BuildOptions, writeEncoder } from "./build.ts";
import { familyOf } from "./families/index.ts";
import { bertText } from "./families/shared/bert-text.ts";
import { checkFit } from "./families/shared/fit.ts";

export type EncoderBuildOptions = Omit<BuildOptions, "id" | "languages">;

/** Writes a BERT or an XLM-R to the store. The pack exists once the caller saves the manifest. */
export async function buildEncoderPack(checkpoint: Checkpoint, options: EncoderBuildOptions): Promise<EncoderManifest> {
  const encoder = familyOf(checkpoint, "masked").encoder(checkpoint);
  const { tokenizer, framing, ids } = await bertText(checkpoint);
  checkFit(checkpoint, encoder, ids);
  return {
    version: ENCODER_PACK_VERSION,
    checkpoint: checkpoint.name,
    revision: checkpoint.revision,
    precision: options.precision,
    framing,
    ...(await writeEncoder({ ...encoder, tokenizer }, options)),
  };
}
