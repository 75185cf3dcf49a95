import type { InferenceSession, Tensor } from "onnxruntime-common";
import type { Encoding } from "../analysis/encoding.ts";
import { type Matrix, matrix, stack } from "../analysis/matrix.ts";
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
    const { heads, width } = this.network;
    const batch = new Batch(sequences, heads);
    const { tokens, rows, queries } = batch;
    const first = begun
      ? stack(begun.map(({ states }) => states[states.length - 1]))
      : await this.embeddings.lookUp(sequences.flatMap(({ ids }) => ids));
    if (!begun) sequences.forEach((_, sentence) => this.positions.place(batch.statesOf(sentence, first)));
    const encodings = sequences.map((_, sentence): Encoding => ({
      states: begun ? [...begun[sentence].states] : [batch.statesOf(sentence, first)],
      sweeps: begun ? [...begun[sentence].sweeps] : [],
    }));

    const positionBias = this.positions.bias(tokens);
    const feeds = {
      layout: new Tensor(batch.layout, [sequences.length, tokens]),
      ...(positionBias && { positionBias: new Tensor(positionBias, [heads, tokens, tokens]) }),
      paddingBias: new Tensor(batch.paddingBias, [sequences.length, 1, 1, tokens]),
      rows: new Tensor(rows, [rows.length]),
      queries: new Tensor(queries, [queries.length]),
    };
    let input: Tensor = new Tensor(first.data, [first.rows, width]);
    for (let layer = encodings[0].states.length; layer <= this.sessions.length; layer++) {
      const keep = new Tensor(batch.keep(layer), [rows.length, heads, 1]);
      const outputs = await this.sessions[layer - 1].run({ ...feeds, input, keep });
      const [output, attention] = [toMatrix(outputs.states), toMatrix(outputs.attention)];
      encodings.forEach(({ states, sweeps }, sentence) => {
        states.push(batch.statesOf(sentence, output));
        sweeps.push(batch.sweepsOf(sentence, output, attention));
      });
      input = outputs.states;
    }
    return encodings;
  }

  async release(): Promise<void> {
    for (const session of this.sessions) await session.release();
  }
}
