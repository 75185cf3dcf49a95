import type { StoredTensor } from "../pack/manifest.ts";
import { scalesOffset } from "../pack/weights.ts";
import { type Graph, MICROSOFT } from "./graph.ts";
import type { Backend } from "./runtime.ts";

/** `input × weightᵀ`, in fp32 arithmetic whatever the weights are stored as. */
export function linear(graph: Graph, input: string, weight: StoredTensor, backend: Backend): string {
  const { shape, offset, block } = weight;
  // On a CPU, weights that are expanded once multiply faster than MatMulNBits does.
  if (backend !== "webgpu") return graph.op("FusedMatMul", [input, graph.expanded(weight)], { transB: 1 }, MICROSOFT);
  if (!block) return graph.op("MatMul", [input, graph.op("Transpose", [graph.expanded(weight)])]);

  const [N, K] = shape;
  const bytes = graph.external("uint8", [N, K / block, block], offset);
  const scales = graph.external("float32", [N, K / block], scalesOffset(weight));
  return graph.op("MatMulNBits", [input, bytes, scales], { K, N, bits: 8, block_size: block }, MICROSOFT);
}
