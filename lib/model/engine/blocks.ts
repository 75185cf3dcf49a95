import type { Network, WeightsFile } from "../pack/manifest.ts";
import { anchoredLinear, type Anchoring } from "./anchors.ts";
import { type Graph, MICROSOFT } from "./graph.ts";
import { linear } from "./linear.ts";
import type { Arithmetic } from "./runtime.ts";

const ACTIVATIONS: Record<Network["activation"], (graph: Graph, source: string) => string> = {
  relu: (graph, source) => graph.op("Relu", [source]),
  gelu: (graph, source) => graph.op("Gelu", [source], {}, MICROSOFT),
  tanhGelu: (graph, source) => graph.op("FastGelu", [source], {}, MICROSOFT),
  silu: (graph, source) => graph.op("Mul", [source, graph.op("Sigmoid", [source])]),
};

/** The parts of a Transformer layer in which the families differ. A tensor's bias is the tensor `${name}Bias`. */
export class Blocks {
  constructor(
    private readonly graph: Graph,
    private readonly network: Network,
    private readonly tensors: WeightsFile["tensors"],
    private readonly arithmetic: Arithmetic,
    private readonly anchors?: Anchoring,
  ) {}

  project(source: string, name: string): string {
    const { graph, arithmetic, anchors } = this;
    const weight = this.tensors[name];
    const product = anchors
      ? anchoredLinear(graph, source, weight, arithmetic, anchors)
      : linear(graph, source, weight, arithmetic);
    return `${name}Bias` in this.tensors ? this.graph.op("Add", [product, this.vector(`${name}Bias`)]) : product;
  }

  norm(source: string, name: string): string {
    const attributes = { axis: -1, epsilon: { float: this.network.normEpsilon } };
    return this.network.norm === "rms"
      ? this.graph.op("SimplifiedLayerNormalization", [source, this.vector(name)], attributes)
      : this.graph.op("LayerNormalization", [source, this.vector(name), this.vector(`${name}Bias`)], attributes);
  }

  /** What a block reads of the residual stream. */
  enter(residual: string, norm: string): string {
    return this.network.postNorm ? residual : this.norm(residual, norm);
  }

  /** The residual stream after a block. */
  leave(residual: string, update: string, norm: string): string {
    const sum = this.graph.op("Add", [residual, update]);
    return this.network.postNorm ? this.norm(sum, norm) : sum;
  }

  /** Both are sentences × heads × rows × headSize. */
  scores(queries: string, keys: string): string {
    const {
      graph,
      network: { scoreScale },
    } = this;
    if (this.arithmetic !== "float")
      return graph.op("FusedMatMul", [queries, keys], { transB: 1, alpha: { float: scoreScale } }, MICROSOFT);
    // A GPU lacks that operator.
    const product = graph.op("MatMul", [queries, graph.op("Transpose", [keys], { perm: [0, 1, 3, 2] })]);
    return scoreScale === 1 ? product : graph.op("Mul", [product, graph.scalar(scoreScale)]);
  }

  /** With its norm and its residual sum. `intervene` gets the block's output before that sum. */
  feedForward(residual: string, intervene = (output: string): string => output, source = residual): string {
    const activate = (values: string): string => ACTIVATIONS[this.network.activation](this.graph, values);
    const input = this.enter(source, "feedForwardNorm");
    const up = this.project(input, "up");
    const hidden =
      "gate" in this.tensors ? this.graph.op("Mul", [activate(this.project(input, "gate")), up]) : activate(up);
    return this.leave(residual, intervene(this.project(hidden, "down")), "feedForwardNorm");
  }

  private vector(name: string): string {
    const { shape, offset } = this.tensors[name];
    return this.graph.external("float32", shape, offset);
  }
}
