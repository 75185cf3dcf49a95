import { type Matrix, matrix, row } from "../analysis/matrix.ts";
import type { Manifest, ReadFile } from "../pack/manifest.ts";
import { decodeWeights } from "../pack/weights.ts";

/** The embedding table, which stays outside the graphs. A file of it is read when a sentence first needs a row. */
export class Embeddings {
  private readonly loaded = new Map<number, Uint8Array>();

  constructor(
    private readonly table: Manifest["embeddings"],
    private readonly width: number,
    private readonly read: ReadFile,
  ) {}

  async lookUp(ids: readonly number[]): Promise<Matrix> {
    const { files, rowsPerFile } = this.table;
    const fileOf = (id: number): number => Math.floor(id / rowsPerFile);
    const missing = [...new Set(ids.map(fileOf))].filter((file) => !this.loaded.has(file));
    await Promise.all(missing.map(async (file) => this.loaded.set(file, await this.read(files[file]))));

    const result = matrix(ids.length, this.width);
    ids.forEach((id, index) => {
      const file = fileOf(id);
      const first = (id % rowsPerFile) * this.width;
      decodeWeights(this.loaded.get(file)!, files[file].tensors.rows, first, row(result, index));
    });
    return result;
  }
}
