import type { Network, WeightsFile } from "../pack/manifest.ts";
import { Blocks } from "./blocks.ts";
import { Graph } from "./graph.ts";
import type { Arithmetic } from "./runtime.ts";

/**
 * One encoder layer. After attention a layer treats each row alone, so the caller lists the rows that it wants and
 * the heads that each keeps. That one mechanism drops the padding, applies the live mask and runs the head sweep.
 * `Batch` makes the inputs.
 */
export function layerGraph(network: Network, { tensors }: WeightsFile, arithmetic: Arithmetic): Graph {
  const { heads, headSize, width } = network;
  const graph = new Graph();
  const blocks = new Blocks(graph, network, tensors, arithmetic);
  const input = graph.input("input", "float32", ["inputRows", width]);
  const tokenRows = graph.input("tokenRows", "int32", ["tokenCount"]);
  const layout = graph.input("layout", "int32", ["sentences", heads, "tokens"]);
  const positionBias =
    network.maxRelativeDistance && graph.input("positionBias", "float32", [heads, "tokens", "tokens"]);
  const paddingBias = graph.input("paddingBias", "float32", ["sentences", 1, 1, "tokens"]);
  const rows = graph.input("rows", "int32", ["outputRows"]);
  const contexts = graph.input("contexts", "int32", ["outputRows", heads]);
  const keep = graph.input("keep", "float32", ["outputRows", heads, 1]);
  const queries = graph.input("queries", "int32", ["queryRows"]);

  // Only attention sees the padding. A gather of each head's slices pads and transposes them in one step.
  const slices = (source: string, indices: string): string =>
    graph.op("Gather", [graph.reshape(source, [-1, headSize]), indices]);
  const normed = blocks.enter(graph.op("Gather", [input, tokenRows]), "attentionNorm");
  const [query, key, value] = ["query", "key", "value"].map((name) => slices(blocks.project(normed, name), layout));
  const scores = blocks.scores(query, key);
  const biased = positionBias ? graph.op("Add", [scores, positionBias]) : scores;
  const attention = graph.op("Softmax", [graph.op("Add", [biased, paddingBias])], { axis: -1 });
  const kept = graph.op("Mul", [slices(graph.op("MatMul", [attention, value]), contexts), keep]);

  const residual = graph.op("Gather", [input, rows]);
  const update = blocks.project(graph.reshape(kept, [-1, heads * headSize]), "output");
  const states = blocks.feedForward(blocks.leave(residual, update, "attentionNorm"));

  graph.output("states", "finalNorm" in tensors ? blocks.norm(states, "finalNorm") : states);
  graph.output("attention", graph.op("Gather", [graph.op("Flatten", [attention], { axis: 3 }), queries]));
  return graph;
}
