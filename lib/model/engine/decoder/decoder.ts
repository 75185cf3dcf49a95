import type { InferenceSession, Tensor } from "onnxruntime-common";
import { type Matrix, matrix } from "../../../base/matrix.ts";
import type { DecoderManifest } from "../../pack/decoder-manifest.ts";
import type { ReadFile } from "../../pack/manifest.ts";
import { type Detokenizer, loadDetokenizer } from "../../tokenizer/detokenizer.ts";
import { arithmeticOf, roundsInputs } from "../arithmetic.ts";
import { PADDING_BIAS } from "../batch.ts";
import { Embeddings } from "../embeddings.ts";
import { createSession } from "../graph.ts";
import { Positions } from "../positions.ts";
import { LENGTH_STEPS, type Runtime } from "../runtime.ts";
import { DecoderCache, type KeysAndValues } from "./cache.ts";
import { sourceGraph, stepGraph } from "./graphs.ts";
import { OutputLayer, type Prediction } from "./output-layer.ts";

type DecoderPack = Omit<DecoderManifest, "selfCheck">;

/** One beam's part in a step. */
export interface BeamInput {
  token: number;
  /** The beam of the last step that this one continues; 0 at the first step. */
  parent: number;
  /** Tokens whose logits are wanted, however low. */
  named: readonly number[];
}

function keysAndValues({ keys, values }: InferenceSession.ReturnType): KeysAndValues {
  return { keys: keys.data as Float32Array, values: values.data as Float32Array };
}

/** Runs a pack's decoder one token at a time. What belongs to a batch is in its cache, so batches may take turns. */
export class Decoder {
  private constructor(
    readonly manifest: DecoderPack,
    readonly detokenize: Detokenizer,
    private readonly runtime: Runtime,
    /** Gives any file of the model's packs. */
    readonly read: ReadFile,
    readonly embeddings: Embeddings,
    readonly positions: Positions,
    private readonly layers: Record<"source" | "step", InferenceSession>[],
    private readonly output: OutputLayer,
  ) {}

  static async load(pack: DecoderPack, read: ReadFile, runtime: Runtime, { sparing = false } = {}): Promise<Decoder> {
    const { network } = pack;
    const layers = [];
    for (const layer of pack.layers) {
      const weights = await read(layer);
      layers.push({
        source: await createSession(runtime, sourceGraph(network, layer, await arithmeticOf(runtime)), weights),
        step: await createSession(runtime, stepGraph(network, layer, await arithmeticOf(runtime)), weights),
      });
    }
    return new Decoder(
      pack,
      await loadDetokenizer(pack.tokenizer, read),
      runtime,
      read,
      new Embeddings(pack.embeddings, network.width, read),
      new Positions(network, pack.positions, await read(pack.positions)),
      layers,
      await OutputLayer.load(pack, read, runtime, { sparing }),
    );
  }

  get roundsInputs(): boolean {
    return roundsInputs(this.runtime, this.manifest.layers);
  }

  /** Starts a batch, from the encoder's last state of each sentence. */
  async begin(encoded: readonly Matrix[]): Promise<DecoderCache> {
    const { network } = this.manifest;
    const step = LENGTH_STEPS[this.runtime.backend];
    const tokens = step * Math.ceil(Math.max(...encoded.map(({ rows }) => rows)) / step);
    const padded = new Float32Array(encoded.length * tokens * network.width);
    const bias = new Float32Array(encoded.length * tokens).fill(PADDING_BIAS);
    encoded.forEach(({ rows, data }, sentence) => {
      padded.set(data, sentence * tokens * network.width);
      bias.fill(0, sentence * tokens, sentence * tokens + rows);
    });
    const source = new this.runtime.Tensor(padded, [encoded.length, tokens, network.width]);
    const layers: KeysAndValues[] = [];
    for (const sessions of this.layers) layers.push(keysAndValues(await sessions.source.run({ source })));
    return new DecoderCache(network, { tokens, bias, layers });
  }

  /** Reads one token for each of sentences × beams, and predicts for each the `count` best next ones. */
  async step(cache: DecoderCache, inputs: readonly (readonly BeamInput[])[], count: number): Promise<Prediction[][]> {
    const { Tensor } = this.runtime;
    const { heads, headSize, width } = this.manifest.network;
    const [sentences, beams, rows] = [inputs.length, inputs[0].length, inputs.flat()];
    cache.advance(inputs.map((own) => own.map(({ parent }) => parent)));
    const { position, slots, sources } = cache;
    const embedded = await this.embeddings.lookUp(rows.map(({ token }) => token));
    this.positions.place(embedded, position);

    const byDistance = this.positions.biasByDistance(position + 1);
    const pastBias = new Tensor(cache.pastBias(byDistance), [sentences, byDistance.length, beams, 1 + slots]);
    const sourceBias = new Tensor(sources.bias, [sentences, 1, 1, sources.tokens]);
    const byHead = (data: Float32Array, length: number): Tensor =>
      new Tensor(data, [sentences, heads, length, headSize]);
    let input: Tensor = new Tensor(embedded.data, [sentences, beams, width]);
    for (const [layer, { step }] of this.layers.entries()) {
      const outputs = await step.run({
        input,
        pastBias,
        pastKeys: byHead(cache.past[layer].keys, slots),
        pastValues: byHead(cache.past[layer].values, slots),
        sourceBias,
        sourceKeys: byHead(sources.layers[layer].keys, sources.tokens),
        sourceValues: byHead(sources.layers[layer].values, sources.tokens),
      });
      cache.store(layer, keysAndValues(outputs));
      input = outputs.states;
    }
    const states = matrix(rows.length, width, input.data as Float32Array);
    const predictions = await this.output.predict(
      states,
      count,
      rows.map(({ named }) => named),
    );
    return inputs.map(() => predictions.splice(0, beams));
  }

  async release(): Promise<void> {
    for (const session of this.layers.flatMap(Object.values<InferenceSession>)) await session.release();
    await this.output.release();
  }
}
