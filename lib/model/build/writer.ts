import { checksum } from "../../base/checksum.ts";
import { type LazyTensor, readTensor, sliceRows } from "../checkpoint/checkpoint.ts";
import type { Manifest, PackFile, Precision, ReadFile, WeightsFile } from "../pack/manifest.ts";
import { encodeWeights, type Tensor } from "../pack/weights.ts";

/**
 * The weights that share an 8-bit scale, and the embeddings that share a file. A model of NLLB's width gets fewer scales
 * and shorter files, which keep its download before a first result under 200 MB.
 */
function layoutFor(width: number): { block: number; rowsPerFile: number } {
  return width < 1024 ? { block: 32, rowsPerFile: 512 } : { block: 128, rowsPerFile: 128 };
}

export interface FileStore {
  read: ReadFile;
  write(file: PackFile, bytes: Uint8Array): Promise<void>;
}

export function tableFileCount({ shape: [vocabulary, width] }: LazyTensor): number {
  return Math.ceil(vocabulary / layoutFor(width).rowsPerFile);
}

/** Puts a checkpoint's tensors in the store, one file at a time. */
export class PackWriter {
  private written = 0;

  constructor(
    private readonly store: FileStore,
    private readonly precision: Precision,
    private readonly onWritten: (files: number) => void,
  ) {}

  async bytes(bytes: Uint8Array): Promise<PackFile> {
    const file = { sha256: await checksum(bytes), bytes: bytes.length };
    await this.store.write(file, bytes);
    this.onWritten(++this.written);
    return file;
  }

  /** With no `block`, they stay fp32 in any pack. */
  async weights(lazy: Record<string, LazyTensor>, block?: number): Promise<WeightsFile> {
    const tensors: Record<string, Tensor> = {};
    for (const [name, tensor] of Object.entries(lazy)) tensors[name] = await readTensor(tensor);
    const encoded = encodeWeights(tensors, ({ shape }) =>
      block && this.precision === "int8" && shape.length === 2 && shape[1] % block === 0 ? block : undefined,
    );
    return { ...(await this.bytes(encoded.bytes)), tensors: encoded.tensors };
  }

  async layers(layers: Record<string, LazyTensor>[], width: number): Promise<WeightsFile[]> {
    const files: WeightsFile[] = [];
    for (const layer of layers) files.push(await this.weights(layer, layoutFor(width).block));
    return files;
  }

  /** A table with a row for each token, and one scale a row. */
  async table(table: LazyTensor): Promise<Manifest["embeddings"]> {
    const [vocabulary, width] = table.shape;
    const { rowsPerFile } = layoutFor(width);
    const files: WeightsFile[] = [];
    for (let first = 0; first < vocabulary; first += rowsPerFile) {
      const rows = sliceRows(table, first, Math.min(rowsPerFile, vocabulary - first));
      files.push(await this.weights({ rows }, width));
    }
    return { rowsPerFile, files };
  }
}
