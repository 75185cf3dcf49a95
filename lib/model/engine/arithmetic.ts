import { rotate } from "../../maths/hadamard.ts";
import type { WeightsFile } from "../pack/manifest.ts";
import { encodeWeights } from "../pack/weights.ts";
import { asWritten, createSession, Graph } from "./graph.ts";
import { linear } from "./linear.ts";
import type { Arithmetic, Runtime } from "./runtime.ts";

const [ROWS, WIDTH] = [8, 64];

/** Rounds to the largest bytes there are, in the input and the weights alike, and so loses nothing. */
function extremes(): Float32Array {
  const values = Float32Array.from({ length: ROWS * WIDTH }, (_, index) => (index < (ROWS * WIDTH) / 2 ? 1 : -1));
  rotate(values, WIDTH);
  return values;
}

async function isExact(runtime: Runtime, arithmetic: Arithmetic): Promise<boolean> {
  const { bytes, tensors } = encodeWeights({ matrix: { shape: [ROWS, WIDTH], data: extremes() } }, () => WIDTH);
  const graph = new Graph();
  graph.output("product", linear(graph, graph.input("input", "float32", [ROWS, WIDTH]), tensors.matrix, arithmetic));
  const session = await createSession(runtime, graph, bytes, asWritten(runtime));
  const { product } = await session.run({ input: new runtime.Tensor(extremes(), [ROWS, WIDTH]) });
  await session.release();
  return (product.data as Float32Array).every((value) => Math.abs(Math.abs(value) / WIDTH - 1) < 1e-4);
}

async function choose(runtime: Runtime): Promise<Arithmetic> {
  if (runtime.backend === "webgpu") return "float";
  // Natively, signed weights are the fastest, but an x86 without VNNI adds two of their products in 16 bits, which saturates.
  const fastestFirst: Arithmetic[] = runtime.backend === "native" ? ["signed", "unsigned"] : ["unsigned"];
  for (const arithmetic of fastestFirst) if (await isExact(runtime, arithmetic)) return arithmetic;
  return "float";
}

/** The fastest arithmetic that gives right numbers here, unless the runtime has been given one. */
export async function arithmeticOf(runtime: Runtime): Promise<Arithmetic> {
  return (runtime.arithmetic ??= await choose(runtime));
}

export function hasRotated(layers: readonly WeightsFile[]): boolean {
  return layers.some(({ tensors }) => Object.values(tensors).some(({ rotation }) => rotation));
}

/** Whether these layers' inputs are rounded to bytes, on a runtime whose arithmetic has been found. */
export function roundsInputs({ arithmetic }: Runtime, layers: readonly WeightsFile[]): boolean {
  return arithmetic !== "float" && hasRotated(layers);
}
