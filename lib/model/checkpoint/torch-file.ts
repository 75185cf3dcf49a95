import { bytesToHex } from "@noble/hashes/utils.js";
import { UserError } from "../../base/errors.ts";
import { sizeOf } from "../pack/weights.ts";
import { type ByteSource, cutShort, readRange, readWhole } from "./byte-source.ts";
import type { LazyTensor } from "./checkpoint.ts";
import { type PlacedTensor, tensorAt } from "./tensor-file.ts";
import { type PickledTensor, pickleReader, tensorsOf } from "./torch-pickle.ts";
import { type FilePart, listZip } from "./zip.ts";

/** In hex, the pickled number that starts a file from before PyTorch 1.6, and the "PK" that starts a later one. */
const LEGACY_MAGIC = "80028a0a6cfc9c46f9206aa850192e";
const ZIP_MAGIC = "504b";
const MAGIC_BYTES = LEGACY_MAGIC.length / 2;
/** A list of tensors takes about 200 bytes for each. */
const MAX_PICKLE_BYTES = 16_000_000;
const FIRST_PICKLE_BYTES = 16_000;

interface Contents {
  tensors: [string, PickledTensor][];
  /** By the storage's key. */
  storages: Map<string, FilePart>;
}

async function readZip(file: ByteSource): Promise<Contents> {
  // By its path below the archive's one folder.
  const storages = new Map(
    [...(await listZip(file))].map(([path, part]) => [path.replace(/^[^/]*\/(data\/)?/, ""), part]),
  );
  const list = storages.get("data.pkl")?.data;
  if (!list || list.size > MAX_PICKLE_BYTES) throw cutShort(file.name);
  return { tensors: tensorsOf(pickleReader(file.name, await readWhole(list)).next()), storages };
}

/** Pickles of the version, the system, the tensors and the storages' keys. Nothing tells their length, so it is tried. */
async function readLegacyPickles(file: ByteSource): Promise<{ stateDict: unknown; keys: unknown; end: number }> {
  const most = Math.min(file.size - MAGIC_BYTES, MAX_PICKLE_BYTES);
  for (let length = FIRST_PICKLE_BYTES; ; length *= 4) {
    const pickles = pickleReader(file.name, await readRange(file, MAGIC_BYTES, Math.min(length, most)));
    try {
      const [, , stateDict, keys] = [pickles.next(), pickles.next(), pickles.next(), pickles.next()];
      return { stateDict, keys, end: MAGIC_BYTES + pickles.position() };
    } catch (error) {
      if (length >= most) throw error;
    }
  }
}

/** After the pickles, each storage follows an 8-byte length. */
async function readLegacy(file: ByteSource): Promise<Contents> {
  const { stateDict, keys, end: picklesEnd } = await readLegacyPickles(file);
  const tensors = tensorsOf(stateDict);
  const sizes = new Map(tensors.map(([, { storage }]) => [storage.key, storage.bytes]));
  const storages = new Map<string, FilePart>();
  let end = picklesEnd;
  for (const key of Array.isArray(keys) ? keys : []) {
    const [start, size] = [end, sizes.get(key)];
    if (size === undefined)
      throw new UserError(`${file.name} holds more than weights. Save the model with save_pretrained.`);
    end += 8 + size;
    const read: ByteSource["read"] = (offset, length) => readRange(file, start + 8 + offset, length);
    storages.set(key, { data: { name: file.name, size, read }, range: { start, end } });
  }
  if (end > file.size) throw cutShort(file.name);
  return { tensors, storages };
}

/** A view whose values are not in order, such as a transposed one, is gathered from the span that holds them. */
function strided(span: LazyTensor, { shape, strides }: PickledTensor): LazyTensor {
  const steps = shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));
  const placeOf = (index: number): number =>
    steps.reduce((place, step, axis) => place + (Math.floor(index / step) % shape[axis]) * strides[axis], 0);
  let values: Promise<Float32Array> | undefined;
  async function read(first: number, count: number): Promise<Float32Array> {
    const all = await (values ??= span.read(0, span.shape[0]));
    if (first + count === sizeOf(shape)) values = undefined;
    return Float32Array.from({ length: count }, (_, index) => all[placeOf(first + index)]);
  }
  return { shape, read };
}

function locate(data: ByteSource, name: string, tensor: PickledTensor): LazyTensor {
  const { storage, first, shape, strides } = tensor;
  const skipped = first * storage.valueBytes;
  const place = { name, dtype: storage.dtype, offset: skipped, bytes: data.size - skipped };
  const inOrder = shape.every((length, axis) => length < 2 || strides[axis] === sizeOf(shape.slice(axis + 1)));
  if (inOrder) return tensorAt(data, { ...place, shape });
  const reach = shape.reduce((total, length, axis) => total + (length - 1) * strides[axis], 1);
  return strided(tensorAt(data, { ...place, shape: [reach] }), tensor);
}

async function magicOf(file: ByteSource): Promise<string> {
  return bytesToHex(await readRange(file, 0, MAGIC_BYTES));
}

export async function isLegacyTorchFile(file: ByteSource): Promise<boolean> {
  return (await magicOf(file)) === LEGACY_MAGIC;
}

/** Lists the tensors of a file that `torch.save` wrote. Their data is read by offset, when asked for. */
export async function listTorchFile(file: ByteSource): Promise<Map<string, PlacedTensor>> {
  const magic = await magicOf(file);
  if (!magic.startsWith(ZIP_MAGIC) && magic !== LEGACY_MAGIC) {
    throw new UserError(`${file.name} is not a PyTorch checkpoint. If it came from a Git clone, run git lfs pull.`);
  }
  const { tensors, storages } = await (magic === LEGACY_MAGIC ? readLegacy(file) : readZip(file));
  return new Map(
    tensors.map(([name, tensor]) => {
      const storage = storages.get(tensor.storage.key);
      if (!storage) throw cutShort(file.name);
      return [name, { ...locate(storage.data, name, tensor), place: { file, ...storage.range } }];
    }),
  );
}
