import type { DecoderBlueprint } from "../build/families/family.ts";
import { type LazyTensor, readTensor } from "../checkpoint/checkpoint.ts";
import type { Manifest, ReadFile } from "./manifest.ts";
import { decodeWeights } from "./weights.ts";

// The table of logits has one scale a row, and a few columns of the decoder's last state are so large that its rounding
// there decides between near tokens. In t5-small, 32 of 512 columns hold 93% of the state's square. So we also keep
// what the rounding lost in those columns.

export const RESIDUAL_COLUMNS = 32;

/** Those that the decoder's last norm stretches most. */
export async function largestColumns({ layers }: Pick<DecoderBlueprint, "layers">): Promise<number[]> {
  const last = layers[layers.length - 1];
  const { data } = await readTensor(last.finalNorm ?? last.feedForwardNorm);
  return [...data.keys()].sort((a, b) => Math.abs(data[b]) - Math.abs(data[a])).slice(0, RESIDUAL_COLUMNS);
}

/** vocabulary × columns: the exact table less the stored one. */
export async function residualOf(
  exact: LazyTensor,
  { files, rowsPerFile }: Manifest["embeddings"],
  columns: readonly number[],
  read: ReadFile,
): Promise<LazyTensor> {
  const [vocabulary, width] = exact.shape;
  const residual = new Float32Array(vocabulary * columns.length);
  const stored = new Float32Array(1);
  for (const [index, file] of files.entries()) {
    const [bytes, { rows }, first] = [await read(file), file.tensors, index * rowsPerFile];
    const weights = await exact.read(first * width, rows.shape[0] * width);
    for (let row = 0; row < rows.shape[0]; row++) {
      columns.forEach((column, place) => {
        decodeWeights(bytes, rows, row * width + column, stored);
        residual[(first + row) * columns.length + place] = weights[row * width + column] - stored[0];
      });
    }
  }
  return { shape: [vocabulary, columns.length], read: async (first, count) => residual.subarray(first, first + count) };
}
