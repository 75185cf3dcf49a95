import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { parseJson, parseWith } from "../../base/parse.ts";
import { type ByteSource, cutShort, readRange, readView } from "./byte-source.ts";
import { type PlacedTensor, tensorAt } from "./tensor-file.ts";

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

const length = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(length), data_offsets: z.tuple([length, length]) });

const headerSchema = z
  .record(z.string(), z.unknown())
  .transform((header) => Object.entries(header).filter(([name]) => name !== "__metadata__"))
  .pipe(z.array(z.tuple([z.string(), entrySchema])));

/** Lists a safetensors file's tensors. Their data is read by offset, when asked for. */
export async function listSafetensors(file: ByteSource): Promise<Map<string, PlacedTensor>> {
  const headerBytes = Number((await readView(file, 0, 8)).getBigUint64(0, true));
  const dataStart = 8 + headerBytes;
  if (headerBytes > MAX_HEADER_BYTES) {
    throw new UserError(`${file.name} is not a safetensors file. If it came from a Git clone, run git lfs pull.`);
  }
  const what = `The header of ${file.name}`;
  const header = parseWith(headerSchema, parseJson(await readRange(file, 8, headerBytes), what), what);

  return new Map(
    header.map(([name, { dtype, shape, data_offsets: offsets }]) => {
      const [start, end] = offsets.map((offset) => dataStart + offset);
      if (end > file.size) throw cutShort(file.name);
      const tensor = tensorAt(file, { name, dtype, shape, offset: start, bytes: end - start });
      return [name, { ...tensor, place: { file, start, end } }];
    }),
  );
}
