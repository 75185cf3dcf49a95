import pickle from "pickleparser";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { cutShort } from "./byte-source.ts";

/** Torch's storage classes: the format as safetensors names it, and the bytes of one value. */
const STORAGES = new Map<string, [string, number]>([
  ["FloatStorage", ["F32", 4]],
  ["HalfStorage", ["F16", 2]],
  ["BFloat16Storage", ["BF16", 2]],
  ["DoubleStorage", ["F64", 8]],
  ["LongStorage", ["I64", 8]],
  ["IntStorage", ["I32", 4]],
  ["ShortStorage", ["I16", 2]],
  ["CharStorage", ["I8", 1]],
  ["ByteStorage", ["U8", 1]],
  ["BoolStorage", ["BOOL", 1]],
]);

const length = z.int().nonnegative();

/** The pickle's reference to a storage: "storage", its class, its key, its device and its length. */
const storageSchema = z
  .tuple([z.literal("storage"), z.tuple([z.string(), length]), z.string(), z.string(), length], z.null())
  .transform(([, [dtype, valueBytes], key, , values]) => ({ key, dtype, valueBytes, bytes: valueBytes * values }));

export type Storage = z.infer<typeof storageSchema>;

/** A view of a storage. Tied weights are views of the same one. */
export class PickledTensor {
  constructor(
    readonly storage: Storage,
    readonly first: number,
    readonly shape: number[],
    readonly strides: number[],
  ) {}
}

const tensorSchema = z
  .tuple([storageSchema, length, z.array(length), z.array(length)], z.unknown())
  .transform(([storage, first, shape, strides]) => new PickledTensor(storage, first, shape, strides));

/** All that a pickle may name. Each only describes data, and any other name is refused, so no code of the file runs. */
function resolveName(path: string, module: string, name: string): unknown {
  const qualified = `${module}.${name}`;
  if (qualified === "collections.OrderedDict") return () => new Map();
  if (qualified === "torch._utils._rebuild_tensor_v2") return (...fields: unknown[]) => tensorSchema.parse(fields);
  if (qualified === "torch._utils._rebuild_parameter") return (tensor: unknown) => tensor;
  if (module === "torch" && STORAGES.has(name)) return [...STORAGES.get(name)!];
  throw new UserError(
    `${path} holds more than weights: it names ${qualified}, and Errata runs no code from a checkpoint. ` +
      "Save the model with save_pretrained.",
  );
}

/** Reads the pickles that follow one another in `bytes`. `position` is where the last one read has ended. */
export function pickleReader(path: string, bytes: Uint8Array): { next(): unknown; position(): number } {
  const reader = new pickle.BufferReader(bytes);
  const parser = new pickle.Parser({
    nameResolver: { resolve: (module, name) => resolveName(path, module, name) as () => unknown },
    persistentResolver: { resolve: (reference) => reference },
    unpicklingTypeOfDictionary: "Map",
  });
  return {
    next() {
      try {
        return parser.read(reader);
      } catch (error) {
        throw error instanceof UserError ? error : cutShort(path);
      }
    },
    position: () => reader.position,
  };
}

export function tensorsOf(stateDict: unknown): [string, PickledTensor][] {
  const entries = stateDict instanceof Map ? [...stateDict] : [];
  return entries.filter(([, value]) => value instanceof PickledTensor);
}
