import { mapValues, tabulate } from "../../base/arrays.ts";
import { type Matrix, matrix, row } from "../../base/matrix.ts";
import type { Network, WeightsFile } from "../pack/manifest.ts";
import { decodeWeights } from "../pack/weights.ts";
import { positionBias, relativeBucket } from "./position-bias.ts";

function layerNorm(values: Float32Array, weight: Float32Array, bias: Float32Array, epsilon: number): void {
  const mean = values.reduce((total, value) => total + value, 0) / values.length;
  const variance = values.reduce((total, value) => total + (value - mean) ** 2, 0) / values.length;
  const deviation = Math.sqrt(variance + epsilon);
  for (let i = 0; i < values.length; i++) values[i] = ((values[i] - mean) / deviation) * weight[i] + bias[i];
}

/** How a model learns the order of its tokens: a table added to the embeddings, or a bias added to the scores. */
export class Positions {
  private readonly tables: Partial<Record<string, Matrix>>;

  constructor(
    private readonly network: Network,
    { tensors }: WeightsFile,
    file: Uint8Array,
  ) {
    this.tables = mapValues(tensors, (tensor) => {
      const table = matrix(tensor.shape[0], tensor.shape[1] ?? 1);
      decodeWeights(file, tensor, 0, table.data);
      return table;
    });
  }

  /** The most tokens that have a position. */
  get limit(): number {
    return this.tables.absolute?.rows ?? Infinity;
  }

  /** Adds BERT's embedding of the sentence that each token belongs to, in place. It comes before `place`. */
  addSegments(embeddings: Matrix, second = Infinity): void {
    const { segments } = this.tables;
    for (let token = 0; segments && token < embeddings.rows; token++) {
      const [values, segment] = [row(embeddings, token), row(segments, token < second ? 0 : segments.rows > 1 ? 1 : 0)];
      for (let i = 0; i < values.length; i++) values[i] += segment[i];
    }
  }

  /** Turns a sentence's embeddings into its state 0, in place. In a decoder's step, all rows are `at` one position. */
  place(embeddings: Matrix, at?: number): void {
    const { absolute, embeddingNorm, embeddingNormBias } = this.tables;
    const { embeddingScale, normEpsilon } = this.network;
    if (!absolute) return;
    for (let token = 0; token < embeddings.rows; token++) {
      const [values, position] = [row(embeddings, token), row(absolute, at ?? token)];
      for (let i = 0; i < values.length; i++) values[i] = values[i] * embeddingScale + position[i];
      if (embeddingNorm) layerNorm(values, embeddingNorm.data, embeddingNormBias!.data, normEpsilon);
    }
  }

  /** heads × tokens × tokens, where positions are relative. */
  bias(tokens: number): Float32Array | undefined {
    const { relativeBias } = this.tables;
    return relativeBias && positionBias(relativeBias, tokens, this.network.maxRelativeDistance!);
  }

  /** heads × distances: a decoder's bias for a key that far back. One row of zeros, where positions are absolute. */
  biasByDistance(distances: number): Float32Array[] {
    const { relativeBias } = this.tables;
    if (!relativeBias) return [new Float32Array(distances)];
    // A decoder spends all its buckets on the past, where an encoder spends half.
    const rows = tabulate(distances, (distance) =>
      row(relativeBias, relativeBucket(-distance, 2 * relativeBias.rows, this.network.maxRelativeDistance!)),
    );
    return tabulate(relativeBias.columns, (head) => Float32Array.from(rows, (heads) => heads[head]));
  }
}
