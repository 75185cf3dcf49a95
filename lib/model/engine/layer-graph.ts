import type { Network, WeightsFile } from "../pack/manifest.ts";
import { tokenAnchoring } from "./anchors.ts";
import { Blocks } from "./blocks.ts";
import { Graph } from "./graph.ts";
import { turning } from "./rotary.ts";
import type { Arithmetic } from "./runtime.ts";

/** Whether a layer is handed the rows of tokens that an earlier pass has computed. */
export function takesPast({ causal }: Network, anchored: boolean): boolean {
  return Boolean(causal) && !anchored;
}

/**
 * One encoder layer. After attention a layer treats each row alone, so the caller lists the rows that it wants and
 * the heads that each keeps. That one mechanism drops the padding, applies the live mask and runs the head sweep.
 * A part's output is its own × keep + injected. `Batch` makes the inputs. Where rows are anchored, none is swept.
 */
export function layerGraph(
  network: Network,
  { tensors }: WeightsFile,
  arithmetic: Arithmetic,
  anchored = false,
): Graph {
  const { heads, headSize, width, causal, keyHeads, rotary } = network;
  const graph = new Graph();
  const blocks = new Blocks(graph, network, tensors, arithmetic, anchored ? tokenAnchoring(graph) : undefined);
  const computed = graph.input("input", "float32", ["inputRows", width]);
  const input = takesPast(network, anchored)
    ? graph.op("Concat", [graph.input("known", "float32", ["knownRows", width]), computed], { axis: 0 })
    : computed;
  const tokenRows = graph.input("tokenRows", "int32", ["tokenCount"]);
  const layout = graph.input("layout", "int32", ["sentences", heads, "tokens"]);
  const keyLayout = keyHeads ? graph.input("keyLayout", "int32", ["sentences", heads, "tokens"]) : layout;
  const positionBias =
    (network.maxRelativeDistance ?? causal) &&
    graph.input("positionBias", "float32", [causal ? 1 : heads, "tokens", "tokens"]);
  const paddingBias = graph.input("paddingBias", "float32", ["sentences", 1, 1, "tokens"]);
  const rows = graph.input("rows", "int32", ["outputRows"]);
  const contexts = graph.input("contexts", "int32", ["outputRows", heads]);
  const keep = graph.input("keep", "float32", ["outputRows", heads, 1]);
  // Each of these has one row for all, where nothing is done to any.
  const injected = graph.input("injected", "float32", ["injectedRows", heads * headSize]);
  const keepBlock = graph.input("keepBlock", "float32", ["keptBlockRows", 1]);
  const injectedBlock = graph.input("injectedBlock", "float32", ["injectedBlockRows", width]);
  const queries = graph.input("queries", "int32", ["queryRows"]);

  // Only attention sees the padding. A gather of each head's slices pads and transposes them in one step.
  const slices = (source: string, indices: string): string =>
    graph.op("Gather", [graph.reshape(source, [-1, headSize]), indices]);
  const normed = blocks.enter(graph.op("Gather", [input, tokenRows]), "attentionNorm");
  const turn = rotary && turning(graph, network);
  function placed(name: string, count: number): string {
    const projected = blocks.project(normed, name);
    if (!turn) return projected;
    const byHead = graph.reshape(projected, [-1, count, headSize]);
    return turn(`${name}Norm` in tensors ? blocks.norm(byHead, `${name}Norm`) : byHead, count);
  }
  const query = slices(placed("query", heads), layout);
  const key = slices(placed("key", keyHeads ?? heads), keyLayout);
  const value = slices(blocks.project(normed, "value"), keyLayout);
  const scores = blocks.scores(query, key);
  const biased = positionBias ? graph.op("Add", [scores, positionBias]) : scores;
  const attention = graph.op("Softmax", [graph.op("Add", [biased, paddingBias])], { axis: -1 });
  const kept = graph.op("Mul", [slices(graph.op("MatMul", [attention, value]), contexts), keep]);

  const residual = graph.op("Gather", [input, rows]);
  const ofHeads = graph.op("Add", [graph.reshape(kept, [-1, heads * headSize]), injected]);
  graph.output("heads", ofHeads);
  const attended = blocks.leave(residual, blocks.project(ofHeads, "output"), "attentionNorm");
  function intervene(ofBlock: string): string {
    graph.output("feedForward", ofBlock);
    return graph.op("Add", [graph.op("Mul", [ofBlock, keepBlock]), injectedBlock]);
  }
  const states = blocks.feedForward(attended, intervene, network.parallel ? residual : attended);

  graph.output("states", "finalNorm" in tensors ? blocks.norm(states, "finalNorm") : states);
  graph.output("attention", graph.op("Gather", [graph.op("Flatten", [attention], { axis: 3 }), queries]));
  return graph;
}
