import type { InferenceSession } from "onnxruntime-common";
import { free } from "../../../base/arrays.ts";
import { type Matrix, matrix, row } from "../../../base/matrix.ts";
import type { DecoderManifest } from "../../pack/decoder-manifest.ts";
import type { ReadFile } from "../../pack/manifest.ts";
import { arithmeticOf } from "../arithmetic.ts";
import { asWritten, createSession } from "../graph.ts";
import type { Runtime } from "../runtime.ts";
import { outputGraph } from "./graphs.ts";
import { outputWeights } from "./output-weights.ts";

/** What the decoder expects after one beam. */
export interface Prediction {
  /** By token: at least the best ones and the named ones. */
  logits: Map<number, number>;
  /** A logit less this is a log-probability. */
  logTotal: number;
}

interface Part {
  session: InferenceSession;
  firstId: number;
  size: number;
}

/** Turns the decoder's last states into predictions. */
export class OutputLayer {
  private constructor(
    private readonly parts: Part[],
    /** In place of `parts`, if it holds none. */
    private readonly passing: (() => AsyncIterable<Part>) | undefined,
    private readonly runtime: Runtime,
  ) {}

  /** One that is `sparing` loads its parts one by one for each prediction. That is slow, but takes little memory. */
  static async load(
    { network, output }: Pick<DecoderManifest, "network" | "output">,
    read: ReadFile,
    runtime: Runtime,
    { sparing = false } = {},
  ): Promise<OutputLayer> {
    async function* loadParts(): AsyncGenerator<Part> {
      for await (const { firstId, bytes, tensors } of outputWeights(output, read)) {
        const graph = outputGraph({ network, tensors, output, arithmetic: await arithmeticOf(runtime) });
        const session = await createSession(runtime, graph, bytes, asWritten(runtime));
        free(bytes);
        try {
          yield { session, firstId, size: tensors.table.shape[0] };
        } finally {
          if (sparing) await session.release();
        }
      }
    }
    if (sparing) return new OutputLayer([], loadParts, runtime);
    const parts: Part[] = [];
    for await (const part of loadParts()) parts.push(part);
    return new OutputLayer(parts, undefined, runtime);
  }

  /** For each row of `states`, the logits of its `named` tokens and of the `count` best others. */
  async predict(states: Matrix, count: number, named: readonly (readonly number[])[]): Promise<Prediction[]> {
    const { Tensor } = this.runtime;
    const mostNamed = Math.max(...named.map(({ length }) => length));
    const predictions = named.map((): Prediction => ({ logits: new Map(), logTotal: -Infinity }));
    for await (const { session, firstId, size } of this.passing?.() ?? this.parts) {
      const isHere = (id: number): boolean => id >= firstId && id < firstId + size;
      // Never empty, since GPU back ends cannot bind an empty buffer.
      const columns = Math.max(1, mostNamed);
      const names = new Int32Array(states.rows * columns);
      named.forEach((ids, index) =>
        names.set(
          ids.map((id) => (isHere(id) ? id - firstId : 0)),
          index * columns,
        ),
      );
      const outputs = await session.run({
        states: new Tensor(states.data, [states.rows, states.columns]),
        count: new Tensor(BigInt64Array.of(BigInt(Math.min(count + mostNamed, size)))),
        names: new Tensor(names, [states.rows, columns]),
      });
      const [best, ids, namedLogits, peak] = [outputs.best, outputs.ids, outputs.named, outputs.peak].map(
        ({ dims, data }) => matrix(dims[0], dims[1], data as Float32Array),
      );
      predictions.forEach((prediction, index) => {
        const [ownBest, ownNamed] = [row(best, index), row(namedLogits, index)];
        row(ids, index).forEach((id, rank) => prediction.logits.set(firstId + id, ownBest[rank]));
        named[index].forEach((id, place) => isHere(id) && prediction.logits.set(id, ownNamed[place]));
        prediction.logTotal = logAddExp(prediction.logTotal, ownBest[0] - Math.log(peak.data[index]));
      });
    }
    return predictions;
  }

  async release(): Promise<void> {
    for (const { session } of this.parts) await session.release();
  }
}

export function logAddExp(a: number, b: number): number {
  return Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}
