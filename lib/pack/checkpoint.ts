import { UserError } from "../errors.ts";
import { sizeOf, type Tensor } from "./weights.ts";

/** A checkpoint's tensor, read on demand so that a large model need not fit in memory. */
export interface LazyTensor {
  shape: number[];
  /** `count` values from the `first`, as fp32. */
  read(first: number, count: number): Promise<Float32Array>;
}

/** A model as the transformers library saves it. */
export interface Checkpoint {
  /** The hub repository or folder, for messages and the manifest. */
  name: string;
  revision: string;
  config: unknown;
  tensors: Map<string, LazyTensor>;
  readFile(name: string): Promise<Uint8Array>;
}

/** The first of `names` that the checkpoint has. */
export function findTensor({ name, tensors }: Checkpoint, names: string[], shape: number[]): LazyTensor {
  const found = names.find((candidate) => tensors.has(candidate));
  const tensor = found && tensors.get(found);
  if (!tensor) throw new UserError(`${name} lacks the tensor ${names.join(" or ")}.`);
  if (String(tensor.shape) !== String(shape)) {
    throw new UserError(`In ${name}, ${found} has shape [${tensor.shape}], but config.json implies [${shape}].`);
  }
  return tensor;
}

/** `count` rows from the `first`; by default the whole tensor. */
export async function readRows(tensor: LazyTensor, first = 0, count = tensor.shape[0]): Promise<Tensor> {
  const rest = tensor.shape.slice(1);
  return { shape: [count, ...rest], data: await tensor.read(first * sizeOf(rest), count * sizeOf(rest)) };
}
