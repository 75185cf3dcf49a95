import { blueprintOf } from "../lib/model/build/families/index.ts";
import { encodeLazy } from "../lib/model/build/writer.ts";
import type { LazyTensor } from "../lib/model/checkpoint/checkpoint.ts";
import { openDefaultCheckpoint } from "../lib/model/node/default-pack.ts";
import type { EncoderParts, PackFile, ReadFile, WeightsFile } from "../lib/model/pack/manifest.ts";
import { sizeOf } from "../lib/model/pack/weights.ts";

/** The default model's embeddings and first layer, with the values that an 8-bit pack of version 1 held. */
export async function firstLayerOfVersion1(): Promise<{
  pack: Omit<EncoderParts, "tokenizer" | "selfCheck">;
  read: ReadFile;
}> {
  const { network, embeddings, positions, layers } = await blueprintOf(await openDefaultCheckpoint({}), {});
  const held = new Map<PackFile, Uint8Array>();
  async function hold(lazy: Record<string, LazyTensor>, block?: number): Promise<WeightsFile> {
    const { bytes, tensors } = await encodeLazy(lazy, () => true);
    for (const { shape, offset } of Object.values(tensors)) {
      if (block && shape.length === 2) round(new Float32Array(bytes.buffer, offset, sizeOf(shape)), block);
    }
    const file = { sha256: "", bytes: bytes.length, tensors };
    held.set(file, bytes);
    return file;
  }
  const pack = {
    network: { ...network, layers: 1 },
    embeddings: { rowsPerFile: embeddings.shape[0], files: [await hold({ rows: embeddings }, network.width)] },
    positions: await hold(positions),
    layers: [await hold(layers[0], 32)],
  };
  return { pack, read: async (file) => held.get(file)! };
}

function round(values: Float32Array, block: number): void {
  for (let start = 0; start < values.length; start += block) {
    const own = values.subarray(start, start + block);
    const scale = Math.fround(
      -own.reduce((extreme, value) => (Math.abs(value) > Math.abs(extreme) ? value : extreme), 0) / 128,
    );
    own.set(own.map((value) => Math.min(127, Math.round(value / (scale || 1))) * scale));
  }
}
