import { type Matrix, matrix, row } from "../../base/matrix.ts";
import type { Manifest, ReadFile } from "../pack/manifest.ts";
import { decodeWeights } from "../pack/weights.ts";

/** The embedding table, which stays outside the graphs. A file of it is read when a sentence first needs a row. */
export class Embeddings {
  private readonly loaded = new Map<number, Promise<Uint8Array>>();

  constructor(
    private readonly table: Manifest["embeddings"],
    private readonly width: number,
    private readonly read: ReadFile,
  ) {}

  async lookUp(ids: readonly number[]): Promise<Matrix> {
    const { files, rowsPerFile } = this.table;
    const fileOf = (id: number): number => Math.floor(id / rowsPerFile);
    const needed = [...new Set(ids.map(fileOf))];
    const bytes = new Map(await Promise.all(needed.map(async (file) => [file, await this.load(file)] as const)));

    const result = matrix(ids.length, this.width);
    ids.forEach((id, index) => {
      const file = fileOf(id);
      const first = (id % rowsPerFile) * this.width;
      decodeWeights(bytes.get(file)!, files[file].tensors.rows, first, row(result, index));
    });
    return result;
  }

  /** Sentences that need a file at the same time share one reading. One that fails is tried again. */
  private load(file: number): Promise<Uint8Array> {
    let reading = this.loaded.get(file);
    if (!reading) {
      this.loaded.set(file, (reading = this.read(this.table.files[file])));
      reading.catch(() => this.loaded.delete(file));
    }
    return reading;
  }
}
