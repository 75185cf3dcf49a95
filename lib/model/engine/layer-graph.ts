import type { Network, WeightsFile } from "../pack/manifest.ts";
import { Blocks } from "./blocks.ts";
import { Graph } from "./graph.ts";
import type { Backend } from "./runtime.ts";

/**
 * One encoder layer. After attention a layer treats each row alone, so the caller lists the rows that it wants and
 * the heads that each keeps. That one mechanism drops the padding, applies the live mask and runs the head sweep.
 * `Batch` makes the inputs.
 */
export function layerGraph(network: Network, { tensors }: WeightsFile, backend: Backend): Graph {
  const { heads, headSize, width } = network;
  const graph = new Graph();
  const blocks = new Blocks(graph, network, tensors, backend);
  const input = graph.input("input", "float32", ["inputRows", width]);
  const layout = graph.input("layout", "int32", ["sentences", "tokens"]);
  const positionBias =
    network.maxRelativeDistance && graph.input("positionBias", "float32", [heads, "tokens", "tokens"]);
  const paddingBias = graph.input("paddingBias", "float32", ["sentences", 1, 1, "tokens"]);
  const rows = graph.input("rows", "int32", ["outputRows"]);
  const keep = graph.input("keep", "float32", ["outputRows", heads, 1]);
  const queries = graph.input("queries", "int32", ["queryRows"]);

  const padded = graph.op("Gather", [input, layout]);
  const normed = blocks.enter(padded, "attentionNorm");
  const byHead = (name: string, perm: number[]): string =>
    graph.op("Transpose", [graph.reshape(blocks.project(normed, name), [0, 0, heads, headSize])], { perm });
  const scores = blocks.scores(byHead("query", [0, 2, 1, 3]), byHead("key", [0, 2, 3, 1]));
  const biased = positionBias ? graph.op("Add", [scores, positionBias]) : scores;
  const attention = graph.op("Softmax", [graph.op("Add", [biased, paddingBias])], { axis: -1 });
  const context = graph.op("MatMul", [attention, byHead("value", [0, 2, 1, 3])]);

  const contextRows = graph.reshape(graph.op("Transpose", [context], { perm: [0, 2, 1, 3] }), [-1, heads, headSize]);
  const kept = graph.op("Mul", [graph.op("Gather", [contextRows, rows]), keep]);
  const residual = graph.op("Gather", [graph.reshape(padded, [-1, width]), rows]);
  const update = blocks.project(graph.reshape(kept, [-1, heads * headSize]), "output");
  const states = blocks.feedForward(blocks.leave(residual, update, "attentionNorm"));

  graph.output("states", "finalNorm" in tensors ? blocks.norm(states, "finalNorm") : states);
  graph.output("attention", graph.op("Gather", [graph.op("Flatten", [attention], { axis: 3 }), queries]));
  return graph;
}
