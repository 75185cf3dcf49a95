import { tabulate } from "../../../base/arrays.ts";
import type { DecoderManifest } from "../../pack/decoder-manifest.ts";
import type { Network, WeightsFile } from "../../pack/manifest.ts";
import { Blocks } from "../blocks.ts";
import { Graph } from "../graph.ts";
import type { Arithmetic } from "../runtime.ts";

const SWAP_HEADS = { perm: [0, 2, 1, 3] };

/** sentences × heads × rows × headSize. */
function byHead(graph: Graph, { heads, headSize }: Network, projected: string): string {
  return graph.op("Transpose", [graph.reshape(projected, [0, 0, heads, headSize])], SWAP_HEADS);
}

/** A layer's keys and values of the source sentences, which every step and beam then shares. */
export function sourceGraph(network: Network, { tensors }: WeightsFile, arithmetic: Arithmetic): Graph {
  const graph = new Graph();
  const blocks = new Blocks(graph, network, tensors, arithmetic);
  const source = graph.input("source", "float32", ["sentences", "tokens", network.width]);
  graph.output("keys", byHead(graph, network, blocks.project(source, "crossKey")));
  graph.output("values", byHead(graph, network, blocks.project(source, "crossValue")));
  return graph;
}

/**
 * One step of one decoder layer. It only reads the cache, and returns just the new token's key and value, so no step
 * copies the cache. A sentence's beams are its queries, and `pastBias` shows each the slots of its own past.
 */
export function stepGraph(network: Network, { tensors }: WeightsFile, arithmetic: Arithmetic): Graph {
  const { heads, headSize, width } = network;
  const graph = new Graph();
  const blocks = new Blocks(graph, network, tensors, arithmetic);
  const cached = (name: string, slots: string): string =>
    graph.input(name, "float32", ["sentences", heads, slots, headSize]);
  const project = (source: string, name: string): string => byHead(graph, network, blocks.project(source, name));

  const attend = (scores: string, bias: string): string =>
    graph.op("Softmax", [graph.op("Add", [scores, bias])], { axis: -1 });
  const merge = (context: string, name: string): string =>
    blocks.project(graph.reshape(graph.op("Transpose", [context], SWAP_HEADS), [0, 0, -1]), name);
  const columns = (source: string, from: number, to: number): string =>
    graph.op("Slice", [source, graph.integers([from]), graph.integers([to]), graph.integers([3])]);

  function selfAttention(residual: string): string {
    const normed = blocks.enter(residual, "attentionNorm");
    const [query, key, value] = ["query", "key", "value"].map((name) => project(normed, name));
    graph.output("keys", key);
    graph.output("values", value);
    const product = graph.op("ReduceSum", [graph.op("Mul", [query, key]), graph.integers([3])]);
    const ownScore = graph.op("Mul", [product, graph.scalar(network.scoreScale)]);
    const scores = graph.op("Concat", [ownScore, blocks.scores(query, cached("pastKeys", "slots"))], { axis: 3 });
    const attention = attend(scores, graph.input("pastBias", "float32", ["sentences", "biases", "beams", "scores"]));
    const context = graph.op("Add", [
      graph.op("Mul", [columns(attention, 0, 1), value]),
      graph.op("MatMul", [columns(attention, 1, 2 ** 31 - 1), cached("pastValues", "slots")]),
    ]);
    return blocks.leave(residual, merge(context, "output"), "attentionNorm");
  }

  function crossAttention(residual: string): string {
    const scores = blocks.scores(
      project(blocks.enter(residual, "crossNorm"), "crossQuery"),
      cached("sourceKeys", "tokens"),
    );
    const attention = attend(scores, graph.input("sourceBias", "float32", ["sentences", 1, 1, "tokens"]));
    const context = graph.op("MatMul", [attention, cached("sourceValues", "tokens")]);
    return blocks.leave(residual, merge(context, "crossOutput"), "crossNorm");
  }

  const input = graph.input("input", "float32", ["sentences", "beams", width]);
  const states = blocks.feedForward(crossAttention(selfAttention(input)));
  graph.output("states", "finalNorm" in tensors ? blocks.norm(states, "finalNorm") : states);
  return graph;
}

/** The logits of one part of the vocabulary. Only the best and the named ones leave the graph. */
export function outputGraph(
  network: Network,
  tensors: WeightsFile["tensors"],
  { scale, exact, residual }: DecoderManifest["output"],
  arithmetic: Arithmetic,
): Graph {
  const graph = new Graph();
  const states = graph.op("Mul", [graph.input("states", "float32", ["rows", network.width]), graph.scalar(scale)]);
  const blocks = new Blocks(graph, network, tensors, arithmetic);
  const others =
    exact &&
    graph.derived("float32", [network.width], (_, buffer, start) =>
      new Float32Array(buffer, start).set(tabulate(network.width, (column) => Number(!exact.columns.includes(column)))),
    );
  const ofTable = blocks.project(others ? graph.op("Mul", [states, others]) : states, "table");
  const apart = exact ?? residual;
  const ofApart =
    apart && blocks.project(graph.op("Gather", [states, graph.integers(apart.columns)], { axis: 1 }), "apart");
  const logits = ofApart ? graph.op("Add", [ofTable, ofApart]) : ofTable;
  const [best, ids] = graph.multiOp("TopK", [logits, graph.input("count", "int64", [1])], 2);
  graph.output("best", best);
  graph.output("ids", graph.toFloat(ids));
  graph.output(
    "named",
    graph.op("GatherElements", [logits, graph.input("names", "int32", ["rows", "names"])], { axis: 1 }),
  );
  // The best token's probability gives the sum of all, and Softmax is far faster than ReduceLogSumExp.
  graph.output("peak", graph.op("ReduceMax", [graph.op("Softmax", [logits], { axis: -1 }), graph.integers([1])]));
  return graph;
}
