import yauzl from "yauzl";
import { UserError } from "../../../base/errors.ts";
import { sizeOf } from "../../pack/weights.ts";
import type { LazyTensor } from "../checkpoint.ts";
import { cutShort, fileSize, readRange, tensorAt } from "./tensor-file.ts";
import { type PickledTensor, pickleReader, tensorsOf } from "./torch-pickle.ts";

/** The pickled number that starts a file from before PyTorch 1.6. */
const LEGACY_MAGIC = Buffer.from("80028a0a6cfc9c46f9206aa850192e", "hex");
/** A list of tensors takes about 200 bytes for each. */
const MAX_PICKLE_BYTES = 16_000_000;

interface Span {
  offset: number;
  bytes: number;
}

interface Contents {
  tensors: [string, PickledTensor][];
  /** By the storage's key. */
  spans: Map<string, Span>;
}

/** Where each entry's data lies, by its path below the archive's one folder. */
async function listZip(path: string): Promise<Map<string, Span>> {
  const spans = new Map<string, Span>();
  const zip = await yauzl.openPromise(path);
  for await (const entry of zip.eachEntry()) {
    if (entry.compressionMethod !== 0) {
      throw new UserError(`${path} is a compressed archive. Unpack it, or save the model with save_pretrained.`);
    }
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    spans.set(entry.fileName.replace(/^[^/]*\/(data\/)?/, ""), { offset: fileDataStart, bytes: entry.compressedSize });
  }
  return spans;
}

async function readZip(path: string): Promise<Contents> {
  const spans = await listZip(path).catch((error: unknown) => {
    throw error instanceof UserError ? error : cutShort(path);
  });
  const list = spans.get("data.pkl");
  if (!list || list.bytes > MAX_PICKLE_BYTES) throw cutShort(path);
  return { tensors: tensorsOf(pickleReader(path, await readRange(path, list.offset, list.bytes)).next()), spans };
}

/** Pickles of the version, the system, the tensors and the storages' keys; then each storage after an 8-byte length. */
async function readLegacy(path: string, size: number): Promise<Contents> {
  const start = LEGACY_MAGIC.length;
  const pickles = pickleReader(path, await readRange(path, start, Math.min(size - start, MAX_PICKLE_BYTES)));
  const [, , stateDict, keys] = [pickles.next(), pickles.next(), pickles.next(), pickles.next()];
  const tensors = tensorsOf(stateDict);
  const sizes = new Map(tensors.map(([, { storage }]) => [storage.key, storage.bytes]));
  const spans = new Map<string, Span>();
  let end = start + pickles.position();
  for (const key of Array.isArray(keys) ? keys : []) {
    const bytes = sizes.get(key);
    if (bytes === undefined)
      throw new UserError(`${path} holds more than weights. Save the model with save_pretrained.`);
    spans.set(key, { offset: end + 8, bytes });
    end += 8 + bytes;
  }
  if (end > size) throw cutShort(path);
  return { tensors, spans };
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

function locate(path: string, name: string, tensor: PickledTensor, span: Span): LazyTensor {
  const { storage, first, shape, strides } = tensor;
  const skipped = first * storage.valueBytes;
  const place = { name, dtype: storage.dtype, offset: span.offset + skipped, bytes: span.bytes - skipped };
  const inOrder = shape.every((length, axis) => length < 2 || strides[axis] === sizeOf(shape.slice(axis + 1)));
  if (inOrder) return tensorAt(path, { ...place, shape });
  const reach = shape.reduce((total, length, axis) => total + (length - 1) * strides[axis], 1);
  return strided(tensorAt(path, { ...place, shape: [reach] }), tensor);
}

export async function isLegacyTorchFile(path: string): Promise<boolean> {
  return LEGACY_MAGIC.equals(await readRange(path, 0, LEGACY_MAGIC.length));
}

/** Lists the tensors of a file that `torch.save` wrote. Their data is read by offset, when asked for. */
export async function openTorchFile(path: string): Promise<Map<string, LazyTensor>> {
  const size = await fileSize(path);
  const isZip = Buffer.from("PK").equals(await readRange(path, 0, 2));
  if (!isZip && !(await isLegacyTorchFile(path))) {
    throw new UserError(`${path} is not a PyTorch checkpoint. If it came from a Git clone, run git lfs pull.`);
  }
  const { tensors, spans } = await (isZip ? readZip(path) : readLegacy(path, size));
  return new Map(
    tensors.map(([name, tensor]) => {
      const span = spans.get(tensor.storage.key);
      if (!span) throw cutShort(path);
      return [name, locate(path, name, tensor, span)];
    }),
  );
}
