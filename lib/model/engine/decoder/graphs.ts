import { tabulate } from "../../../base/arrays.ts";
import type { Network, Output, WeightsFile } from "../../pack/manifest.ts";
import { type Anchoring, passAnchoring, tokenAnchoring } from "../anchors.ts";
import { Blocks } from "../blocks.ts";
import { Graph } from "../graph.ts";
import type { Arithmetic } from "../runtime.ts";

const SWAP_HEADS = { perm: [0, 2, 1, 3] };

/** sentences × heads × rows × headSize. */
function byHead(graph: Graph, { heads, headSize }: Network, projected: string): string {
  return graph.op("Transpose", [graph.reshape(projected, [0, 0, heads, headSize])], SWAP_HEADS);
}

function joinHeads(graph: Graph, context: string): string {
  return graph.reshape(graph.op("Transpose", [context], SWAP_HEADS), [0, 0, -1]);
}

function attend(graph: Graph, scores: string, bias: string): string {
  return graph.op("Softmax", [graph.op("Add", [scores, bias])], { axis: -1 });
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

  const merge = (context: string, name: string): string => blocks.project(joinHeads(graph, context), name);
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
    const attention = attend(
      graph,
      scores,
      graph.input("pastBias", "float32", ["sentences", "biases", "beams", "scores"]),
    );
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
    const attention = attend(graph, scores, graph.input("sourceBias", "float32", ["sentences", 1, 1, "tokens"]));
    const context = graph.op("MatMul", [attention, cached("sourceValues", "tokens")]);
    return blocks.leave(residual, merge(context, "crossOutput"), "crossNorm");
  }

  const input = graph.input("input", "float32", ["sentences", "beams", width]);
  const states = blocks.feedForward(crossAttention(selfAttention(input)));
  graph.output("states", "finalNorm" in tensors ? blocks.norm(states, "finalNorm") : states);
  return graph;
}

/** One decoder layer over all the steps of a given translation, for each of several readings of its source. */
export function forcedGraph(network: Network, { tensors }: WeightsFile, arithmetic: Arithmetic): Graph {
  const { heads, headSize, width } = network;
  const graph = new Graph();
  const blocks = new Blocks(graph, network, tensors, arithmetic, passAnchoring(graph));
  const project = (source: string, name: string): string => byHead(graph, network, blocks.project(source, name));
  const leave = (residual: string, attention: string, values: string, name: string, norm: string): string =>
    blocks.leave(residual, blocks.project(joinHeads(graph, graph.op("MatMul", [attention, values])), name), norm);

  const input = graph.input("input", "float32", ["passes", "steps", width]);
  const normed = blocks.enter(input, "attentionNorm");
  const [query, key, value] = ["query", "key", "value"].map((name) => project(normed, name));
  const pastBias = graph.input("pastBias", "float32", ["biases", "steps", "steps"]);
  const attended = leave(input, attend(graph, blocks.scores(query, key), pastBias), value, "output", "attentionNorm");

  // As in the encoder, the sources come with no padding, and a gather lays them out.
  const ofSource = new Blocks(graph, network, tensors, arithmetic, tokenAnchoring(graph));
  const source = graph.input("source", "float32", ["anchored", width]);
  const layout = graph.input("layout", "int32", ["passes", heads, "tokens"]);
  const [sourceKeys, sourceValues] = ["crossKey", "crossValue"].map((name) =>
    graph.op("Gather", [graph.reshape(ofSource.project(source, name), [-1, headSize]), layout]),
  );
  const scores = blocks.scores(project(blocks.enter(attended, "crossNorm"), "crossQuery"), sourceKeys);
  const attention = attend(graph, scores, graph.input("sourceBias", "float32", ["passes", 1, 1, "tokens"]));
  graph.output("attention", graph.op("ReduceMean", [attention, graph.integers([1])], { keepdims: 0 }));

  const states = blocks.feedForward(leave(attended, attention, sourceValues, "crossOutput", "crossNorm"));
  graph.output("states", "finalNorm" in tensors ? blocks.norm(states, "finalNorm") : states);
  return graph;
}

/** The weights of one part of the vocabulary, and how to multiply by them. */
export interface OutputPart {
  network: Network;
  tensors: WeightsFile["tensors"];
  output: Output;
  arithmetic: Arithmetic;
}

function logitsOf(graph: Graph, input: string, part: OutputPart, anchors?: Anchoring): string {
  const { network, tensors, arithmetic } = part;
  const { scale, centre, exact, residual } = part.output;
  const byColumn = (values: readonly number[]): string =>
    graph.derived("float32", [network.width], (_, buffer, start) => new Float32Array(buffer, start).set(values));
  const states = graph.op("Mul", [centre ? graph.op("Sub", [input, byColumn(centre)]) : input, graph.scalar(scale)]);
  const blocks = new Blocks(graph, network, tensors, arithmetic, anchors);
  const others = exact && byColumn(tabulate(network.width, (column) => Number(!exact.columns.includes(column))));
  const ofTable = blocks.project(others ? graph.op("Mul", [states, others]) : states, "table");
  const apart = exact ?? residual;
  const ofApart =
    apart && blocks.project(graph.op("Gather", [states, graph.integers(apart.columns)], { axis: -1 }), "apart");
  return ofApart ? graph.op("Add", [ofTable, ofApart]) : ofTable;
}

/** The logits of one part of the vocabulary. Only the best and the named ones leave the graph. */
export function outputGraph(part: OutputPart): Graph {
  const graph = new Graph();
  const logits = logitsOf(graph, graph.input("states", "float32", ["rows", part.network.width]), part);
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

/** What the divergence of each pass from its reference needs of one part of the vocabulary, by pass and step. */
export function divergenceGraph(part: OutputPart): Graph {
  const graph = new Graph();
  const states = graph.input("states", "float32", ["passes", "steps", part.network.width]);
  const logits = logitsOf(graph, states, part, passAnchoring(graph));
  const overTokens = (opType: string, source: string): string => graph.op(opType, [source, graph.integers([2])]);
  const probabilities = graph.op("Softmax", [logits], { axis: -1 });
  const ofReferences = graph.op("Gather", [probabilities, graph.input("references", "int32", ["passes"])]);
  graph.output("best", overTokens("ReduceMax", logits));
  graph.output("peak", overTokens("ReduceMax", probabilities));
  graph.output("expected", overTokens("ReduceSum", graph.op("Mul", [ofReferences, logits])));
  return graph;
}
