import type { StoredTensor } from "../pack/manifest.ts";
import { scalesOffset, ZERO_POINT } from "../pack/weights.ts";
import { type Graph, MICROSOFT } from "./graph.ts";
import type { Backend } from "./runtime.ts";

/** `input × weightᵀ`, in fp32 arithmetic whatever the weights are stored as. */
export function linear(graph: Graph, input: string, weight: StoredTensor, backend: Backend): string {
  const { shape, offset, block } = weight;
  const multiply = (floats: string): string => graph.op("MatMul", [input, graph.op("Transpose", [floats])]);
  if (!block) return multiply(graph.external("float32", shape, offset));

  const [N, K] = shape;
  const bytes = graph.external("uint8", [N, K / block, block], offset);
  if (backend === "webgpu") {
    const scales = graph.external("float32", [N, K / block], scalesOffset(weight));
    return graph.op("MatMulNBits", [input, bytes, scales], { K, N, bits: 8, block_size: block }, MICROSOFT);
  }
  // The runtime folds this into fp32 weights at load. On a CPU they multiply faster than MatMulNBits does.
  const scales = graph.external("float32", [N, K / block, 1], scalesOffset(weight));
  const steps = graph.op("Sub", [graph.toFloat(bytes), graph.scalar(ZERO_POINT)]);
  return multiply(graph.reshape(graph.op("Mul", [steps, scales]), shape));
}
