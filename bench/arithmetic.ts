import { sum } from "../lib/base/arrays.ts";
import { timed } from "../lib/base/timing.ts";
import { createSession, Graph } from "../lib/model/engine/graph.ts";
import type { Sequence } from "../lib/model/engine/sequence.ts";
import { nodeRuntime } from "../lib/model/node/runtime.ts";
import type { Manifest } from "../lib/model/pack/manifest.ts";
import { sizeOf } from "../lib/model/pack/weights.ts";

const SIDE = 2048;
const TRIES = 12;

/** The operations of the matrix products that a sequence needs: none for padding, or for a last state that is not read. */
export function operationsOf({ network, layers }: Manifest, { ids, swept = [], read = ids }: Sequence): number {
  const { heads, headSize } = network;
  const perLayer = layers.map(({ tensors }, index) => {
    const weights = (names: string[]): number =>
      sum(names.map((name) => (tensors[name] ? sizeOf(tensors[name].shape) : 0)));
    const rows = (index === layers.length - 1 ? read.length : ids.length) + swept.length * heads;
    const attention = 2 * ids.length ** 2 * heads * headSize;
    return (
      ids.length * weights(["query", "key", "value"]) + attention + rows * weights(["output", "gate", "up", "down"])
    );
  });
  return 2 * sum(perLayer);
}

/** Measures the machine's rate in fp32 operations a millisecond: the best of several large products on all cores. */
export async function matrixRate(): Promise<() => Promise<number>> {
  const graph = new Graph();
  const input = graph.input("input", "float32", [SIDE, SIDE]);
  graph.output("product", graph.op("MatMul", [input, graph.external("float32", [SIDE, SIDE], 0)]));
  const values = Float32Array.from({ length: SIDE * SIDE }, (_, index) => Math.sin(index));
  const runtime = await nodeRuntime();
  const session = await createSession(runtime, graph, new Uint8Array(values.buffer));
  const feeds = { input: new runtime.Tensor(values, [SIDE, SIDE]) };
  return async () => {
    let least = Infinity;
    for (let tried = 0; tried < TRIES; tried++) least = Math.min(least, await timed(() => session.run(feeds)));
    return (2 * SIDE ** 3) / least;
  };
}
