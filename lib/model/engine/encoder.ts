import type { InferenceSession, Tensor } from "onnxruntime-common";
import { free, mapValues } from "../../base/arrays.ts";
import { MAX_TOKENS } from "../../base/limits.ts";
import { type Matrix, matrix } from "../../base/matrix.ts";
import type { Encoding } from "../encoding.ts";
import type { Manifest, Network, ReadFile } from "../pack/manifest.ts";
import { type Anchors, tokenAnchorFeeds } from "./anchors.ts";
import { arithmeticOf, roundsInputs } from "./arithmetic.ts";
import { Batch } from "./batch.ts";
import { Embeddings } from "./embeddings.ts";
import { asWritten, createSession } from "./graph.ts";
import { layerGraph, takesPast } from "./layer-graph.ts";
import { Positions } from "./positions.ts";
import { LENGTH_STEPS, type Runtime } from "./runtime.ts";
import type { Sequence } from "./sequence.ts";
import type { Entrant, Past } from "./token-rows.ts";

type EncoderPack = Pick<Manifest, "network" | "embeddings" | "positions" | "layers">;

function sessionOptions(runtime: Runtime, anchored: boolean): InferenceSession.SessionOptions {
  if (runtime.backend === "webgpu") return { preferredOutputLocation: "gpu-buffer" };
  // A study's batches are alike, and reuse an arena. Without one, its memory grows with the corpus.
  if (runtime.backend === "native") return { enableCpuMemArena: !anchored, enableMemPattern: !anchored };
  return asWritten(runtime);
}

export interface EncodeOptions {
  /** Also gives what each layer's parts put out. For whole passes that leave no row unread. */
  parts?: boolean;
  /** By token of the batch, whose passes must be of one depth. Only an anchored encoder needs them. */
  anchors?: Anchors;
  /** By sentence, for a causal model. They go with neither of the options above. */
  pasts?: readonly (Past | undefined)[];
  /** Awaited before each layer. */
  pause?: () => Promise<void> | void;
}

const outputNames = ({ parts }: EncodeOptions): string[] => [
  "states",
  "attention",
  ...(parts ? ["heads", "feedForward"] : []),
];

/** What one layer gave for one batch. On a GPU, `outputs` are still there. */
interface LayerRun {
  batch: Batch;
  layer: number;
  outputs: InferenceSession.ReturnType;
  /** The batch's encodings. */
  into: Encoding[];
}

/** Runs a pack's encoder, or all of a decoder-only model but its output, one session a layer. */
export class Encoder {
  private constructor(
    readonly network: Network,
    readonly runtime: Runtime,
    private readonly embeddings: Embeddings,
    readonly positions: Positions,
    private readonly sessions: InferenceSession[],
    readonly roundsInputs: boolean,
    private readonly anchored: boolean,
  ) {}

  static async load(pack: EncoderPack, read: ReadFile, runtime: Runtime, { anchored = false } = {}): Promise<Encoder> {
    const { network } = pack;
    const positions = new Positions(network, pack.positions, await read(pack.positions));
    const sessions: InferenceSession[] = [];
    for (const layer of pack.layers) {
      const graph = layerGraph(network, layer, await arithmeticOf(runtime), anchored);
      sessions.push(await createSession(runtime, graph, await read(layer), sessionOptions(runtime, anchored)));
    }
    return new Encoder(
      network,
      runtime,
      new Embeddings(pack.embeddings, network.width, read),
      positions,
      sessions,
      roundsInputs(runtime, pack.layers),
      anchored,
    );
  }

  /**
   * Encodes sentences as one padded batch. `begun` holds the first layers of each from an earlier pass, if it has any.
   * Only the layers after those are run, in a batch for each depth.
   */
  async encode(
    sequences: readonly Sequence[],
    begun: readonly (Encoding | undefined)[] = [],
    options: EncodeOptions = {},
  ): Promise<Encoding[]> {
    const encodings = await this.begin(sequences, begun);
    const runs: LayerRun[] = [];
    const depths = encodings.map(({ sweeps }) => sweeps.length);
    const entrants = sequences.map((sequence, index): Entrant => ({
      sequence,
      input: encodings[index].states.at(-1)!,
      past: options.pasts?.[index],
    }));
    for (const depth of new Set(depths.filter((done) => done < this.sessions.length))) {
      const isHere = (_: unknown, index: number): boolean => depths[index] === depth;
      runs.push(...(await this.runLayers(entrants.filter(isHere), encodings.filter(isHere), options)));
    }
    const names = outputNames(options);
    const tensors = runs.flatMap(({ outputs }) => names.map((name) => outputs[name]));
    const data = (await this.runtime.readBack?.(tensors)) ?? tensors.map((tensor) => tensor.data as Float32Array);
    const results = tensors.map(({ dims }, index) => matrix(dims[0], dims[1], data[index]));
    runs.forEach(({ batch, layer, into }) => {
      const [computed, attention, heads, feedForward] = results.splice(0, names.length);
      const output = layer === this.sessions.length ? batch.withUnreadRows(computed) : computed;
      into.forEach((encoding, sentence) => {
        const own = (rows: Matrix): Matrix => batch.rowsOf(sentence, rows, layer);
        encoding.states.push(own(output));
        encoding.sweeps.push(batch.sweepsOf(sentence, output, attention));
        if (heads) (encoding.parts ??= []).push({ heads: own(heads), feedForward: own(feedForward) });
      });
    });
    return encodings;
  }

  /** Copies of the begun passes, and state 0 of the others. */
  private begin(sequences: readonly Sequence[], begun: readonly (Encoding | undefined)[]): Promise<Encoding[]> {
    return Promise.all(
      sequences.map(async ({ ids, secondSegment }, index) => {
        const earlier = begun[index];
        if (earlier) return { states: [...earlier.states], sweeps: [...earlier.sweeps] };
        const embedded = await this.embeddings.lookUp(ids);
        this.positions.addSegments(embedded, secondSegment);
        this.positions.place(embedded);
        return { states: [embedded], sweeps: [] };
      }),
    );
  }

  /** Runs the layers that these encodings lack. A layer takes the output of the one before where it lies. */
  private async runLayers(entrants: readonly Entrant[], into: Encoding[], options: EncodeOptions): Promise<LayerRun[]> {
    const { Tensor, backend } = this.runtime;
    const { heads, headSize, causal } = this.network;
    const firstLayer = into[0].states.length;
    const hasPast = takesPast(this.network, this.anchored);
    const batch = new Batch(entrants, this.network, {
      firstLayer,
      lengthStep: LENGTH_STEPS[backend],
      takesPast: hasPast,
    });
    const { tokens, queries, keyLayout, positions } = batch;
    const positionBias = this.positions.bias(tokens);
    const asTensor = ({ data, rows, columns }: Matrix): Tensor => new Tensor(data, [rows, columns]);
    const feeds = {
      tokenRows: new Tensor(batch.tokenRows, [batch.tokenRows.length]),
      layout: new Tensor(batch.layout, [entrants.length, heads, tokens]),
      ...(keyLayout && { keyLayout: new Tensor(keyLayout, [entrants.length, heads, tokens]) }),
      ...(positionBias && { positionBias: new Tensor(positionBias, [causal ? 1 : heads, tokens, tokens]) }),
      ...mapValues(this.positions.turns(positions), (data) => new Tensor(data, [positions.length, 1, headSize])),
      paddingBias: new Tensor(batch.paddingBias, [entrants.length, 1, 1, tokens]),
      queries: new Tensor(queries, [queries.length]),
      ...(this.anchored && tokenAnchorFeeds(this.runtime, batch.anchorsByRow(options.anchors!))),
    };
    let input = asTensor(batch.input());
    const runs: LayerRun[] = [];
    for (let layer = firstLayer; layer <= this.sessions.length; layer++) {
      const isLast = layer === this.sessions.length;
      if (options.pause) await options.pause();
      const { rows, contexts, keep, ...matrices } = batch.wanted(layer, isLast);
      const known = hasPast && batch.known(layer - 1);
      const outputs = await this.sessions[layer - 1].run(
        {
          ...feeds,
          ...mapValues(matrices, asTensor),
          ...(known && { known: asTensor(known) }),
          input,
          rows: new Tensor(rows, [rows.length]),
          contexts: new Tensor(contexts, [rows.length, heads]),
          keep: new Tensor(keep, [rows.length, heads, 1]),
        },
        outputNames(options),
      );
      if (known) free(known.data);
      runs.push({ batch, layer, outputs, into });
      input = outputs.states;
    }
    return runs;
  }

  /** One that takes anchors. Where inputs are rounded that is a second encoder, which holds the weights again. */
  async forAnchors(pack: EncoderPack, read: ReadFile): Promise<Encoder> {
    return this.roundsInputs ? Encoder.load(pack, read, this.runtime, { anchored: true }) : this;
  }

  /** The most tokens of a sentence. */
  get maxTokens(): number {
    return Math.min(MAX_TOKENS, this.positions.limit);
  }

  async release(): Promise<void> {
    for (const session of this.sessions) await session.release();
  }
}
