import { writeFile } from "node:fs/promises";
import { mapValues } from "../../../base/arrays.ts";
import { UserError } from "../../../base/errors.ts";
import { fileError } from "../../../node/files.ts";
import { sizeOf } from "../../pack/weights.ts";
import type { LazyTensor } from "../checkpoint.ts";
import { listSafetensors } from "../safetensors.ts";
import { openDiskFile } from "./disk-file.ts";

const VALUES_PER_WRITE = 2 ** 22;

export async function openSafetensors(path: string): Promise<Map<string, LazyTensor>> {
  return listSafetensors(await openDiskFile(path));
}

/** What comes before the tensors' data, which follows in their order. A tensor with no `dtype` is fp32. */
export function safetensorsHeader(
  tensors: Record<string, { shape: number[]; dtype?: "I32" }>,
  metadata: Record<string, string>,
): Uint8Array {
  let end = 0;
  const entries = mapValues(tensors, ({ shape, dtype = "F32" }) => ({
    dtype,
    shape,
    data_offsets: [end, (end += 4 * sizeOf(shape))],
  }));
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...entries }));
  const padding = Buffer.alloc(8 - (json.length % 8), " ");
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(json.length + padding.length)).buffer), json, padding]);
}

/** Writes fp32 tensors, a part at a time. */
export async function writeSafetensors(path: string, tensors: ReadonlyMap<string, LazyTensor>): Promise<void> {
  async function* parts(): AsyncGenerator<Uint8Array> {
    yield safetensorsHeader(Object.fromEntries([...tensors].map(([name, { shape }]) => [name, { shape }])), {
      format: "pt",
    });
    for (const { shape, read } of tensors.values()) {
      for (let first = 0; first < sizeOf(shape); first += VALUES_PER_WRITE) {
        const values = await read(first, Math.min(VALUES_PER_WRITE, sizeOf(shape) - first));
        yield new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      }
    }
  }
  await writeFile(path, parts()).catch((error: unknown) => {
    throw error instanceof UserError ? error : fileError(`write ${path}`, error);
  });
}
