import { mapValues, tabulate } from "../../base/arrays.ts";
import { type Matrix, matrix, row } from "../../base/matrix.ts";
import type { Network, WeightsFile } from "../pack/manifest.ts";
import { decodeWeights } from "../pack/weights.ts";
import { PADDING_BIAS } from "./batch.ts";
import { positionBias, relativeBucket } from "./position-bias.ts";
import { turnsAt } from "./rotary.ts";

function layerNorm(values: Float32Array, weight: Float32Array, bias: Float32Array, epsilon: number): void {
  const mean = values.reduce((total, value) => total + value, 0) / values.length;
  const variance = values.reduce((total, value) => total + (value - mean) ** 2, 0) / values.length;
  const deviation = Math.sqrt(variance + epsilon);
  for (let i = 0; i < values.length; i++) values[i] = ((values[i] - mean) / deviation) * weight[i] + bias[i];
}

/** How a model learns the order of its tokens: a table added to the embeddings, a bias added to the scores, or turns. */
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

  /** heads × tokens × tokens, where positions are relative. A causal model's, for all heads, hides what a token cannot see. */
  bias(tokens: number): Float32Array | undefined {
    const { relativeBias } = this.tables;
    const { causal, window = tokens, maxRelativeDistance } = this.network;
    if (!causal) return relativeBias && positionBias(relativeBias, tokens, maxRelativeDistance!);
    const bias = matrix(tokens, tokens);
    bias.data.fill(PADDING_BIAS);
    for (let query = 0; query < tokens; query++) row(bias, query).fill(0, Math.max(0, query + 1 - window), query + 1);
    return bias.data;
  }

  /** What a layer needs to turn the tokens at these positions. Empty unless they are rotary. */
  turns(positions: readonly number[]): Record<string, Float32Array> {
    return this.network.rotary ? turnsAt(this.network, positions) : {};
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
