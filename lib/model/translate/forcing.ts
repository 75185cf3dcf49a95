import type { Decoder } from "../engine/decoder/decoder.ts";
import { ForcedDecoder } from "../engine/decoder/forced.ts";
import type { Encoder } from "../engine/encoder.ts";
import type { Model } from "../model.ts";

interface Engines {
  /** It takes anchors. */
  encoder: Encoder;
  decoder: ForcedDecoder;
  release(): Promise<void>;
}

/** What compares passes along a given translation. */
export interface Forcing extends Omit<Engines, "release"> {
  /** The token that the decoder reads first. */
  start: number;
}

const loaded = new WeakMap<Decoder, Promise<Engines>>();

async function load({ manifest, encoder: plain }: Model, stepping: Decoder): Promise<Engines> {
  const encoder = await plain.forAnchors(manifest, stepping.read);
  const decoder = await ForcedDecoder.load(stepping, plain.runtime);
  return {
    encoder,
    decoder,
    async release() {
      await decoder.release();
      if (encoder !== plain) await encoder.release();
    },
  };
}

/** Loaded on first use, since it holds the weights a second time. One that failed is tried again. */
export function forcingFor(model: Model, decoder: Decoder): Promise<Engines> {
  if (!loaded.has(decoder)) {
    loaded.set(decoder, load(model, decoder));
    loaded.get(decoder)!.catch(() => loaded.delete(decoder));
  }
  return loaded.get(decoder)!;
}

export async function releaseForcing(decoder: Decoder): Promise<void> {
  const forcing = loaded.get(decoder);
  loaded.delete(decoder);
  await (await forcing)?.release();
}
