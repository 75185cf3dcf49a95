import { rotationMatrix } from "../../maths/hadamard.ts";
import type { StoredTensor } from "../pack/manifest.ts";
import { decodeWeights, scalesOffset, sizeOf, ZERO_POINT } from "../pack/weights.ts";
import { Graph, MICROSOFT } from "./graph.ts";
import type { Arithmetic } from "./runtime.ts";

/** The longest block that MatMulNBits takes at full speed on a GPU. */
export const FLOAT_BLOCK = 32;
/** The scale of a row of zeros. */
const SMALLEST_PEAK = 1e-30;

/** `input × weightᵀ`. A row of the result depends on that row of the input alone. */
export function linear(graph: Graph, input: string, weight: StoredTensor, arithmetic: Arithmetic): string {
  const { block, rotation } = weight;
  if (rotation) {
    const rotated = graph.once(`${input} rotated by ${rotation}`, () => rotatedRows(graph, input, rotation));
    return arithmetic === "float"
      ? floatProduct(graph, rotated, weight)
      : integerProduct(graph, rotated, weight, arithmetic);
  }
  // On a CPU, a version 1 pack's weights multiply faster if they are expanded once.
  if (arithmetic !== "float")
    return graph.op("FusedMatMul", [input, expanded(graph, weight)], { transB: 1 }, MICROSOFT);
  if (block && block % FLOAT_BLOCK === 0) return floatProduct(graph, input, weight);
  return graph.op("MatMul", [input, graph.op("Transpose", [expanded(graph, weight)])]);
}

function expanded(graph: Graph, weight: StoredTensor): string {
  const { shape, offset, block } = weight;
  if (!block) return graph.external("float32", shape, offset);
  return graph.derived("float32", shape, (file, buffer, start) =>
    decodeWeights(file, weight, 0, new Float32Array(buffer, start, sizeOf(shape))),
  );
}

/** As the weights were, which leaves the products alone. A few large values would otherwise set a row's scale. */
function rotatedRows(graph: Graph, input: string, size: number): string {
  const matrix = graph.once(`rotation ${size}`, () =>
    graph.derived("float32", [size, size], (_, buffer, start) =>
      new Float32Array(buffer, start).set(rotationMatrix(size)),
    ),
  );
  const runs = graph.op("MatMul", [graph.reshape(input, [-1, size]), matrix]);
  return graph.op("Reshape", [runs, graph.op("Shape", [input])]);
}

function floatProduct(graph: Graph, input: string, weight: StoredTensor): string {
  const [N, K] = weight.shape;
  const bytes = graph.external("uint8", [N, K / FLOAT_BLOCK, FLOAT_BLOCK], weight.offset);
  const scales = graph.derived("float32", [N, K / FLOAT_BLOCK], (file, buffer, start) => {
    const stored = new DataView(file.buffer, file.byteOffset + scalesOffset(weight));
    const repeated = new Float32Array(buffer, start, (N * K) / FLOAT_BLOCK);
    for (let i = 0; i < repeated.length; i++)
      repeated[i] = stored.getFloat32(4 * Math.floor((i * FLOAT_BLOCK) / weight.block!), true);
  });
  return graph.op("MatMulNBits", [input, bytes, scales], { K, N, bits: 8, block_size: FLOAT_BLOCK }, MICROSOFT);
}

function integerProduct(graph: Graph, input: string, weight: StoredTensor, arithmetic: Arithmetic): string {
  const [N, K] = weight.shape;
  const [one, middle] = graph.once("units", () => [graph.scalar(1), graph.byte("uint8", ZERO_POINT)]);
  const { bytes, scales } = graph.once(`${input} as bytes`, () => {
    const peaks = graph.op("ReduceMax", [graph.op("Abs", [input]), graph.integers([-1])]);
    const scales = graph.op("Div", [
      graph.op("Add", [peaks, graph.scalar(SMALLEST_PEAK)]),
      graph.scalar(ZERO_POINT - 1),
    ]);
    const byRow = graph.reshape(scales, [-1]);
    const middles = graph.op("Expand", [middle, graph.op("Shape", [byRow])]);
    const rows = graph.op("QuantizeLinear", [graph.reshape(input, [-1, K]), byRow, middles], { axis: 0 });
    return { scales, bytes: graph.op("Reshape", [rows, graph.op("Shape", [input])]) };
  });
  const isSigned = arithmetic === "signed";
  const weights = graph.derived(isSigned ? "int8" : "uint8", [K, N], (file, buffer, start) =>
    transpose(file.subarray(weight.offset), N, K, new Uint8Array(buffer, start), isSigned ? ZERO_POINT : 0),
  );
  const weightScales = graph.external("float32", [N], scalesOffset(weight));
  const inputs = [bytes, weights, one, weightScales, middle, isSigned ? graph.byte("int8", 0) : middle];
  return graph.op("Mul", [graph.op("MatMulIntegerToFloat", inputs, {}, MICROSOFT), scales]);
}

/** Flips the bits of `flip` on the way. A few rows at a time, so that reading and writing both stay in the cache. */
function transpose(from: Uint8Array, rows: number, columns: number, to: Uint8Array, flip: number): void {
  for (let first = 0; first < rows; first += 8) {
    const end = Math.min(rows, first + 8);
    for (let column = 0; column < columns; column++) {
      for (let row = first; row < end; row++) to[column * rows + row] = from[row * columns + column] ^ flip;
    }
  }
}
