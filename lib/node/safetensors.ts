import { z } from "zod";
import { UserError } from "../errors.ts";
import type { LazyTensor } from "../pack/checkpoint.ts";
import { parseJson, parseWith } from "../parse.ts";
import { cutShort, fileSize, readRange, tensorAt } from "./tensor-file.ts";

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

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
