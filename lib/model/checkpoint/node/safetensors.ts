import { writeFile } from "node:fs/promises";
import { z } from "zod";
import { mapValues } from "../../../base/arrays.ts";
import { UserError } from "../../../base/errors.ts";
import { parseJson, parseWith } from "../../../base/parse.ts";
import { fileError } from "../../../node/files.ts";
import { sizeOf } from "../../pack/weights.ts";
import type { LazyTensor } from "../checkpoint.ts";
import { cutShort, fileSize, readRange, tensorAt } from "./tensor-file.ts";

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

const VALUES_PER_WRITE = 2 ** 22;

const length = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(length), data_offsets: z.tuple([length, length]) });

const headerSchema = z
  .record(z.string(), z.unknown())
  .transform((header) => Object.entries(header).filter(([name]) => name !== "__metadata__"))
  .pipe(z.array(z.tuple([z.string(), entrySchema])));

/** Lists a safetensors file's tensors. Their data is read by offset, when asked for. */
export async function openSafetensors(path: string): Promise<Map<string, LazyTensor>> {
  const size = await fileSize(path);
  const headerBytes = Number(new DataView((await readRange(path, 0, 8)).buffer).getBigUint64(0, true));
  const dataStart = 8 + headerBytes;
  if (headerBytes > MAX_HEADER_BYTES) {
    throw new UserError(`${path} is not a safetensors file. If it came from a Git clone, run git lfs pull.`);
  }
  const what = `The header of ${path}`;
  const header = parseWith(headerSchema, parseJson(await readRange(path, 8, headerBytes), what), what);

  return new Map(
    header.map(([name, { dtype, shape, data_offsets: offsets }]) => {
      const [start, end] = offsets;
      if (dataStart + end > size) throw cutShort(path);
      return [name, tensorAt(path, { name, dtype, shape, offset: dataStart + start, bytes: end - start })];
    }),
  );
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
