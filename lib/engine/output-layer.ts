import type { InferenceSession } from "onnxruntime-common";
import { type Matrix, matrix, row } from "../analysis/matrix.ts";
import { sum } from "../arrays.ts";
import type { DecoderManifest } from "../pack/decoder-manifest.ts";
import type { ReadFile, WeightsFile } from "../pack/manifest.ts";
import { decodeWeights, scalesOffset, sizeOf } from "../pack/weights.ts";
import { layoutFor } from "../pack/writer.ts";
import { outputGraph } from "./decoder-graphs.ts";
import { createSession } from "./graph.ts";
import type { Runtime } from "./runtime.ts";

/** The table is run in parts of this many weights, so that a large vocabulary fits a GPU's buffers. */
const WEIGHTS_PER_PART = 2 ** 23;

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

/** Joins files of the table, and their tokens' biases, as the weights of one projection. */
async function joinRows(
  files: WeightsFile[],
  bias: Float32Array | undefined,
  read: ReadFile,
): Promise<{ bytes: Uint8Array; tensors: WeightsFile["tensors"] }> {
  const [{ shape, block: stored }] = files.map(({ tensors }) => tensors.rows);
  const [size, width] = [sum(files.map(({ tensors }) => tensors.rows.shape[0])), shape[1]];
  // MatMulNBits takes no block as long as a row, so a row's scale is repeated.
  const { block: usual } = layoutFor(width);
  const block = stored && width % usual === 0 ? usual : undefined;
  const table = { shape: [size, width], offset: 0, block };
  const end = block ? scalesOffset(table) + (4 * size * width) / block : 4 * size * width;
  const bytes = new Uint8Array(end + 4 * size);
  const floats = new Float32Array(bytes.buffer);
  let done = 0;
  for (const file of files) {
    const [content, { rows }] = [await read(file), file.tensors];
    const weights = sizeOf(rows.shape);
    if (block) {
      bytes.set(content.subarray(rows.offset, rows.offset + weights), done);
      const scales = floats.subarray(scalesOffset(table) / 4 + done / block);
      const view = new DataView(content.buffer, content.byteOffset + scalesOffset(rows));
      for (let i = 0; i < weights / block; i++) scales[i] = view.getFloat32(4 * Math.floor((i * block) / width), true);
    } else decodeWeights(content, rows, 0, floats.subarray(done, done + weights));
    done += weights;
  }
  if (bias) floats.set(bias.subarray(0, size), end / 4);
  return { bytes, tensors: { table, ...(bias && { tableBias: { shape: [size], offset: end } }) } };
}

/** Turns the decoder's last states into predictions. */
export class OutputLayer {
  private constructor(
    private readonly parts: Part[],
    private readonly runtime: Runtime,
  ) {}

  static async load(
    { network, output }: Pick<DecoderManifest, "network" | "output">,
    read: ReadFile,
    runtime: Runtime,
  ): Promise<OutputLayer> {
    const { files, rowsPerFile } = output.table;
    const bias = output.bias && new Float32Array(sizeOf(output.bias.tensors.bias.shape));
    if (output.bias) decodeWeights(await read(output.bias), output.bias.tensors.bias, 0, bias!);
    const filesPerPart = Math.ceil(WEIGHTS_PER_PART / (rowsPerFile * network.width));
    const parts: Part[] = [];
    for (let first = 0; first < files.length; first += filesPerPart) {
      const firstId = first * rowsPerFile;
      const { bytes, tensors } = await joinRows(
        files.slice(first, first + filesPerPart),
        bias?.subarray(firstId),
        read,
      );
      const session = await createSession(runtime, outputGraph(network, tensors, output.scale, runtime.backend), bytes);
      parts.push({ session, firstId, size: tensors.table.shape[0] });
    }
    return new OutputLayer(parts, runtime);
  }

  /** For each row of `states`, the logits of its `named` tokens and of the `count` best others. */
  async predict(states: Matrix, count: number, named: readonly (readonly number[])[]): Promise<Prediction[]> {
    const { Tensor } = this.runtime;
    const mostNamed = Math.max(...named.map(({ length }) => length));
    const predictions = named.map((): Prediction => ({ logits: new Map(), logTotal: -Infinity }));
    for (const { session, firstId, size } of this.parts) {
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

function logAddExp(a: number, b: number): number {
  return Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}
