import type { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { parseWith } from "../../base/parse.ts";
import { sizeOf, type Tensor } from "../pack/weights.ts";

/** A checkpoint's tensor, read on demand so that a large model need not fit in memory. */
export interface LazyTensor {
  shape: number[];
  /** `count` values from the `first`, as fp32. */
  read(first: number, count: number): Promise<Float32Array>;
}

/** The small files of a model as the transformers library saves it: enough to refuse it before its weights are fetched. */
export interface CheckpointFiles {
  /** The hub repository or folder, for messages and the manifest. */
  name: string;
  config: unknown;
  hasFile(name: string): boolean;
  readFile(name: string): Promise<Uint8Array>;
}

export interface Checkpoint extends CheckpointFiles {
  revision: string;
  tensors: Map<string, LazyTensor>;
  /** Of a variant whose decoder is known to be its base's. */
  keepsDecoder?: boolean;
}

export function readConfig<T>(schema: z.ZodType<T>, { name, config }: CheckpointFiles): T {
  return parseWith(schema, config, `The config.json of ${name}`);
}

/** The first of `names` that the checkpoint has. */
export function findTensor({ name, tensors }: Checkpoint, names: string[], shape: number[]): LazyTensor {
  const found = names.find((candidate) => tensors.has(candidate));
  const tensor = found && tensors.get(found);
  if (!tensor) throw new UserError(`${name} lacks the tensor ${names[0]}. Save the whole model with save_pretrained.`);
  if (String(tensor.shape) !== String(shape)) {
    throw new UserError(
      `In ${name}, ${found} has shape [${tensor.shape}], but config.json implies [${shape}]. ` +
        "Use the config.json that was saved with these weights.",
    );
  }
  return tensor;
}

/** `count` rows from the `first`, still unread. */
export function sliceRows(tensor: LazyTensor, first: number, count: number): LazyTensor {
  const rest = tensor.shape.slice(1);
  return { shape: [count, ...rest], read: (start, length) => tensor.read(first * sizeOf(rest) + start, length) };
}

/** Runs of `count` rows from each of `firsts`, one after the other and still unread. */
export function joinRows(tensor: LazyTensor, firsts: readonly number[], count: number): LazyTensor {
  const runs = firsts.map((first) => sliceRows(tensor, first, count));
  const size = sizeOf(runs[0].shape);
  return {
    shape: [firsts.length * count, ...tensor.shape.slice(1)],
    async read(start, length) {
      const values = new Float32Array(runs.length * size);
      for (const [index, run] of runs.entries()) values.set(await run.read(0, size), index * size);
      return values.subarray(start, start + length);
    },
  };
}

/** `count` columns from the `first`, as rows and still unread. */
export function columnsAsRows(tensor: LazyTensor, first = 0, count = tensor.shape[1]): LazyTensor {
  const [rows, columns] = tensor.shape;
  return {
    shape: [count, rows],
    async read(start, length) {
      const [stored, values] = [await tensor.read(0, rows * columns), new Float32Array(count * rows)];
      for (let row = 0; row < rows; row++)
        for (let column = 0; column < count; column++)
          values[column * rows + row] = stored[row * columns + first + column];
      return values.subarray(start, start + length);
    },
  };
}

export async function readTensor({ shape, read }: LazyTensor): Promise<Tensor> {
  return { shape, data: await read(0, sizeOf(shape)) };
}
