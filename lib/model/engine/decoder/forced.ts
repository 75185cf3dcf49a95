import type { InferenceSession, Tensor } from "onnxruntime-common";
import { free } from "../../../base/arrays.ts";
import { type Matrix, matrix, row, rowsFrom, stack } from "../../../base/matrix.ts";
import { type Anchors, passAnchorFeeds, tokenAnchorFeeds } from "../anchors.ts";
import { arithmeticOf } from "../arithmetic.ts";
import { PADDING_BIAS } from "../batch.ts";
import { createSession } from "../graph.ts";
import { LENGTH_STEPS, type Runtime } from "../runtime.ts";
import type { Decoder } from "./decoder.ts";
import { Divergences } from "./divergences.ts";
import { forcedGraph } from "./graphs.ts";

/** A batch of the encoder's outputs, each to be compared with an earlier one. */
export interface ForcedBatch {
  sources: readonly Matrix[];
  /** By pass, its reference, to which it is anchored too. */
  references: Anchors;
  /** By token of the sources. */
  anchors: Anchors;
}

export interface ForcedPass {
  /** By step: KL(reference ‖ this pass), in nats. It is 0 for a pass that is another's reference. */
  divergence: number[];
  /** By layer, steps × tokens: the mean of the cross-attention's heads. Empty unless it was asked for. */
  attention: Matrix[];
}

export interface ForceOptions {
  attention?: boolean;
  /** Awaited before each run. */
  pause?: () => Promise<void> | void;
}

/** Runs a decoder along a given translation, all steps at once. It has sessions of its own, with anchored rows. */
export class ForcedDecoder {
  private constructor(
    private readonly decoder: Decoder,
    private readonly runtime: Runtime,
    private readonly layers: InferenceSession[],
    private readonly divergences: Divergences,
  ) {}

  static async load(decoder: Decoder, runtime: Runtime): Promise<ForcedDecoder> {
    const { read } = decoder;
    const { network, output } = decoder.manifest;
    const arithmetic = await arithmeticOf(runtime);
    const layers: InferenceSession[] = [];
    for (const layer of decoder.manifest.layers)
      layers.push(await createSession(runtime, forcedGraph(network, layer, arithmetic), await read(layer)));
    return new ForcedDecoder(decoder, runtime, layers, await Divergences.load(network, output, read, runtime));
  }

  /** `inputs` are the tokens that the decoder reads: the start token, and the translation without its last. */
  async force(inputs: readonly number[], batch: ForcedBatch, options: ForceOptions = {}): Promise<ForcedPass[]> {
    const { sources, references } = batch;
    const ofPasses = passAnchorFeeds(this.runtime, references);
    const feeds = { ...ofPasses, ...this.sourceFeeds(batch), pastBias: this.pastBias(inputs.length) };
    const embedded = await this.decoder.embeddings.lookUp(inputs);
    this.decoder.positions.place(embedded);

    const attention = sources.map((): Matrix[] => []);
    const shape = [sources.length, embedded.rows, embedded.columns];
    let states: Tensor = new this.runtime.Tensor(stack(sources.map(() => embedded)).data, shape);
    for (const session of this.layers) {
      await options.pause?.();
      const outputs = await session.run(
        { ...feeds, input: states },
        options.attention ? ["states", "attention"] : ["states"],
      );
      free(states.data as Float32Array);
      states = outputs.states;
      if (!options.attention) continue;
      const { dims, data } = outputs.attention;
      const all = matrix(dims[0] * dims[1], dims[2], data as Float32Array);
      attention.forEach((layers, pass) => layers.push(rowsFrom(all, pass * inputs.length, inputs.length)));
    }
    const divergences = await this.divergences.measure(states, references, options.pause);
    free(states.data as Float32Array);
    return divergences.map((divergence, pass) => ({ divergence, attention: attention[pass] }));
  }

  async release(): Promise<void> {
    for (const session of [...this.layers, this.divergences]) await session.release();
  }

  private sourceFeeds({ sources, anchors }: ForcedBatch): Record<string, Tensor> {
    const { Tensor, backend } = this.runtime;
    const { heads } = this.decoder.manifest.network;
    const tokens =
      LENGTH_STEPS[backend] * Math.ceil(Math.max(...sources.map(({ rows }) => rows)) / LENGTH_STEPS[backend]);
    const layout = new Int32Array(sources.length * heads * tokens);
    const bias = new Float32Array(sources.length * tokens).fill(PADDING_BIAS);
    let first = 0;
    sources.forEach(({ rows }, pass) => {
      bias.fill(0, pass * tokens, pass * tokens + rows);
      for (let head = 0; head < heads; head++) {
        for (let token = 0; token < rows; token++)
          layout[(pass * heads + head) * tokens + token] = (first + token) * heads + head;
      }
      first += rows;
    });
    const source = stack(sources);
    return {
      ...tokenAnchorFeeds(this.runtime, anchors),
      source: new Tensor(source.data, [source.rows, source.columns]),
      layout: new Tensor(layout, [sources.length, heads, tokens]),
      sourceBias: new Tensor(bias, [sources.length, 1, 1, tokens]),
    };
  }

  /** Hides each step's future. */
  private pastBias(steps: number): Tensor {
    const byDistance = this.decoder.positions.biasByDistance(steps);
    const bias = matrix(byDistance.length * steps, steps);
    bias.data.fill(PADDING_BIAS);
    byDistance.forEach((values, head) => {
      const backward = values.toReversed();
      for (let step = 0; step < steps; step++) row(bias, head * steps + step).set(backward.subarray(steps - 1 - step));
    });
    return new this.runtime.Tensor(bias.data, [byDistance.length, steps, steps]);
  }
}
