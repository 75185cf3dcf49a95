import { runDecoderCheck } from "../engine/decoder/check.ts";
import { Decoder } from "../engine/decoder/decoder.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { DecoderManifest } from "../pack/decoder-manifest.ts";
import type { ReadFile } from "../pack/manifest.ts";

/** A decoder, loaded and checked. One serves a `Translator` for each pair of languages. */
export async function loadDecoder(manifest: DecoderManifest, read: ReadFile, runtime: Runtime): Promise<Decoder> {
  const decoder = await Decoder.load(manifest, read, runtime);
  try {
    await runDecoderCheck(decoder, manifest);
    return decoder;
  } catch (error) {
    await decoder.release();
    throw error;
  }
}
