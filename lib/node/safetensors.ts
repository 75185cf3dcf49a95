import { open, stat } from "node:fs/promises";
import { z } from "zod";
import { UserError } from "../errors.ts";
import type { LazyTensor } from "../pack/checkpoint.ts";
import { parseJson, parseWith } from "../parse.ts";
import { fileError } from "./files.ts";

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

const entrySchema = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

const headerSchema = z
  .record(z.string(), z.unknown())
  .transform((header) => Object.entries(header).filter(([name]) => name !== "__metadata__"))
  .pipe(z.array(z.tuple([z.string(), entrySchema])));

async function readRange(path: string, offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
  const file = await open(path);
  try {
    return (await file.read(new Uint8Array(length), 0, length, offset)).buffer;
  } finally {
    await file.close();
  }
}

/** Lists a safetensors file's tensors. Their data is read by offset, when asked for. */
export async function openSafetensors(path: string): Promise<Map<string, LazyTensor>> {
  const { size } = await stat(path).catch((error: unknown) => Promise.reject(fileError(`read ${path}`, error)));
  const headerBytes = Number(new DataView((await readRange(path, 0, 8)).buffer).getBigUint64(0, true));
  const dataStart = 8 + headerBytes;
  if (headerBytes > MAX_HEADER_BYTES || dataStart > size) throw new UserError(`${path} is not a safetensors file.`);
  const what = `The header of ${path}`;
  const header = parseWith(headerSchema, parseJson(await readRange(path, 8, headerBytes), what), what);

  return new Map(
    header.map(([name, { dtype, shape, data_offsets: offsets }]) => {
      if (dataStart + offsets[1] > size) throw new UserError(`${path} is cut short: it ends before ${name} does.`);
      async function read(first: number, count: number): Promise<Float32Array> {
        if (dtype !== "F32") throw new UserError(`In ${path}, ${name} is stored as ${dtype}; Errata reads F32.`);
        return new Float32Array((await readRange(path, dataStart + offsets[0] + 4 * first, 4 * count)).buffer);
      }
      return [name, { shape, read }];
    }),
  );
}
