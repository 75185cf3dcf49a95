import type { InferenceSession, Tensor } from "onnxruntime-common";
import type { Encoding } from "../analysis/encoding.ts";
import { type Matrix, matrix, row, rowsFrom, stack } from "../analysis/matrix.ts";
import type { Manifest, Network, ReadFile } from "../pack/manifest.ts";
import { Batch, type Sequence } from "./batch.ts";
import { Embeddings } from "./embeddings.ts";
import { createSession } from "./graph.ts";
import { layerGraph } from "./layer-graph.ts";
import { Positions } from "./positions.ts";
import type { Runtime } from "./runtime.ts";

type EncoderPack = Pick<Manifest, "network" | "embeddings" | "positions" | "layers">;

function toMatrix({ dims, data }: Tensor): Matrix {
  return matrix(dims[0], dims[1], data as Float32Array);
}

/** Runs a pack's encoder, one session a layer. */
export class Encoder {
  private constructor(
    readonly network: Network,
    readonly runtime: Runtime,
    private readonly embeddings: Embeddings,
    readonly positions: Positions,
    private readonly sessions: InferenceSession[],
  ) {}

  static async load(pack: EncoderPack, read: ReadFile, runtime: Runtime): Promise<Encoder> {
    const { network } = pack;
    const positions = new Positions(network, pack.positions, await read(pack.positions));
    const sessions: InferenceSession[] = [];
    for (const layer of pack.layers) {
      sessions.push(await createSession(runtime, layerGraph(network, layer, runtime.backend), await read(layer)));
    }
    return new Encoder(network, runtime, new Embeddings(pack.embeddings, network.width, read), positions, sessions);
  }

  /**
   * Encodes sentences as one padded batch. `begun` holds the first layers of each, all to the same depth, from an
   * earlier pass; only the layers after those are run.
   */
  async encode(sequences: readonly Sequence[], begun?: readonly Encoding[]): Promise<Encoding[]> {
    const { Tensor } = this.runtime;
    const { heads } = this.network;
    const batch = new Batch(sequences, heads);
    const { tokens, queries } = batch;
    const first = begun
      ? stack(begun.map(({ states }) => states[states.length - 1]))
      : await this.embeddings.lookUp(sequences.flatMap(({ ids }) => ids));
    if (!begun) {
      sequences.forEach(({ secondSegment }, sentence) => {
        this.positions.addSegments(batch.statesOf(sentence, first), secondSegment);
        this.positions.place(batch.statesOf(sentence, first));
      });
    }
    const encodings = sequences.map((_, sentence): Encoding => ({
      states: begun ? [...begun[sentence].states] : [batch.statesOf(sentence, first)],
      sweeps: begun ? [...begun[sentence].sweeps] : [],
    }));

    const positionBias = this.positions.bias(tokens);
    const feeds = {
      layout: new Tensor(batch.layout, [sequences.length, tokens]),
      ...(positionBias && { positionBias: new Tensor(positionBias, [heads, tokens, tokens]) }),
      paddingBias: new Tensor(batch.paddingBias, [sequences.length, 1, 1, tokens]),

      queries: new Tensor(queries, [queries.length]),
    };
    let input = first;
    for (let layer = encodings[0].states.length; layer <= this.sessions.length; layer++) {
      const isLast = layer === this.sessions.length;
      const { states: output, attention } = await this.runLayer(
        layer,
        batch,
        feeds,
        input,
        isLast ? batch.finalRows() : null,
      );
      encodings.forEach(({ states, sweeps }, sentence) => {
        states.push(batch.statesOf(sentence, output));
        sweeps.push(batch.sweepsOf(sentence, output, attention));
      });
      input = output;
    }
    return encodings;
  }

  /** Computes every output row, or `only` those, with NaN in the rest. */
  private async runLayer(
    layer: number,
    batch: Batch,
    feeds: Record<string, Tensor>,
    input: Matrix,
    only: number[] | null,
  ): Promise<{ states: Matrix; attention: Matrix }> {
    const { Tensor } = this.runtime;
    const { heads, width } = this.network;
    const allKept = matrix(batch.rows.length, heads, batch.keep(layer));
    const some = only && only.length < batch.rows.length ? only : null;
    const rows = some ? Int32Array.from(some, (index) => batch.rows[index]) : batch.rows;
    const keep = some ? stack(some.map((index) => rowsFrom(allKept, index, 1))) : allKept;
    const outputs = await this.sessions[layer - 1].run({
      ...feeds,
      input: new Tensor(input.data, [input.rows, width]),
      rows: new Tensor(rows, [rows.length]),
      keep: new Tensor(keep.data, [rows.length, heads, 1]),
    });
    const [computed, attention] = [toMatrix(outputs.states), toMatrix(outputs.attention)];
    if (!some) return { states: computed, attention };
    const states = matrix(batch.rows.length, width, new Float32Array(batch.rows.length * width).fill(NaN));
    some.forEach((index, place) => row(states, index).set(row(computed, place)));
    return { states, attention };
  }

  async release(): Promise<void> {
    for (const session of this.sessions) await session.release();
  }
}
