import { checksum } from "../../base/checksum.ts";
import type { OnProgress } from "../../base/progress.ts";
import { type LazyTensor, readTensor, sliceRows } from "../checkpoint/checkpoint.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { Manifest, PackFile, Precision, ReadFile, WeightsFile } from "../pack/manifest.ts";
import { encodeWeights, type Tensor } from "../pack/weights.ts";

/** The embeddings that share a file. Shorter files keep NLLB's download before a first result under 200 MB. */
const rowsPerFileAt = (width: number): number => (width < 1024 ? 512 : 128);

/** A layer rotates each input as it runs. Longer runs cost up to a fifth more time, and were no more accurate. */
const ROTATION = 32;

/** The rotation of a matrix that is stored at 8 bits, or nothing if its shape does not allow that. */
export function rotationFor(shape: number[]): number | undefined {
  return shape.length === 2 && shape[1] % ROTATION === 0 ? ROTATION : undefined;
}

/** A table's few large columns need longer runs, which cost little there. */
function tableRotation(shape: number[]): number | undefined {
  return rotationFor(shape) && Math.min(128, shape[1] & -shape[1]);
}

/** Reads tensors, and lays them out as a file. */
export async function encodeLazy(
  lazy: Record<string, LazyTensor>,
  isExact: (tensor: LazyTensor) => boolean,
): Promise<ReturnType<typeof encodeWeights>> {
  const tensors: Record<string, Tensor> = {};
  for (const [name, tensor] of Object.entries(lazy)) tensors[name] = await readTensor(tensor);
  return encodeWeights(tensors, (name, shape) =>
    isExact(lazy[name]) ? undefined : (name === "rows" ? tableRotation : rotationFor)(shape),
  );
}

export interface FileStore {
  read: ReadFile;
  write(file: PackFile, bytes: Uint8Array): Promise<void>;
}

export interface WriteOptions {
  precision: Precision;
  store: FileStore;
  /** Computes the self-check's expected output. */
  runtime: Runtime;
  onProgress?: OnProgress;
}

export function tableFileCount({ shape: [vocabulary, width] }: LazyTensor): number {
  return Math.ceil(vocabulary / rowsPerFileAt(width));
}

/** Puts a checkpoint's tensors in the store, one file at a time. */
export class PackWriter {
  private written = 0;

  constructor(
    private readonly store: FileStore,
    /** Whether a matrix stays fp32. */
    private readonly isExact: (tensor: LazyTensor) => boolean,
    private readonly onWritten: (files: number) => void,
  ) {}

  async bytes(bytes: Uint8Array): Promise<PackFile> {
    const file = { sha256: await checksum(bytes), bytes: bytes.length };
    await this.store.write(file, bytes);
    this.onWritten(++this.written);
    return file;
  }

  /** Left without `isExact`, they stay fp32 in any pack. */
  async weights(
    lazy: Record<string, LazyTensor>,
    isExact: (tensor: LazyTensor) => boolean = () => true,
  ): Promise<WeightsFile> {
    const { bytes, tensors } = await encodeLazy(lazy, isExact);
    return { ...(await this.bytes(bytes)), tensors };
  }

  async layers(layers: Record<string, LazyTensor>[]): Promise<WeightsFile[]> {
    const files: WeightsFile[] = [];
    for (const layer of layers) files.push(await this.weights(layer, this.isExact));
    return files;
  }

  /** A table with a row for each token, and one scale a row. */
  async table(table: LazyTensor): Promise<Manifest["embeddings"]> {
    const [vocabulary, width] = table.shape;
    const rowsPerFile = rowsPerFileAt(width);
    const files: WeightsFile[] = [];
    for (let first = 0; first < vocabulary; first += rowsPerFile) {
      const rows = sliceRows(table, first, Math.min(rowsPerFile, vocabulary - first));
      files.push(await this.weights({ rows }, () => this.isExact(table)));
    }
    return { rowsPerFile, files };
  }
}
