import type { Tensor } from "onnxruntime-common";
import type { StoredTensor } from "../pack/manifest.ts";
import type { Graph } from "./graph.ts";
import { linear } from "./linear.ts";
import type { Arithmetic, Runtime } from "./runtime.ts";

// Rounding a row to bytes adds noise in proportion to the row, which would drown a small difference between two passes.
// So a row can be anchored to its counterpart in another pass of the batch. Only their difference is then rounded, and
// the noise shrinks with it.

/** By row, the row that it is anchored to, or `UNANCHORED`. An anchor may have one itself, but that one has none. */
export type Anchors = readonly number[];
export const UNANCHORED = -1;

/** Two steps of a graph, each of which undoes the other. */
export interface Anchoring {
  subtract(rows: string): string;
  restore(differences: string): string;
}

const secondAnchors = (anchors: Anchors): Anchors => anchors.map((anchor) => anchors[anchor] ?? UNANCHORED);

/** For tokens × columns. */
export function tokenAnchoring(graph: Graph): Anchoring {
  const [first, second] = ["first", "second"].map((name) => {
    const rows = graph.input(`${name}Anchors`, "int32", ["anchored"]);
    const weights = graph.input(`${name}Weights`, "float32", ["anchored", 1]);
    return (source: string): string => graph.op("Mul", [graph.op("Gather", [source, rows]), weights]);
  });
  return {
    subtract: (rows) => graph.op("Sub", [rows, first(rows)]),
    restore: (differences) =>
      graph.op("Add", [graph.op("Add", [first(differences), second(differences)]), differences]),
  };
}

export function tokenAnchorFeeds({ Tensor }: Runtime, anchors: Anchors): Record<string, Tensor> {
  const feeds = Object.entries({ first: anchors, second: secondAnchors(anchors) }).flatMap(([name, own]) => [
    [
      `${name}Anchors`,
      new Tensor(
        Int32Array.from(own, (anchor) => Math.max(anchor, 0)),
        [own.length],
      ),
    ],
    [
      `${name}Weights`,
      new Tensor(
        Float32Array.from(own, (anchor) => Number(anchor !== UNANCHORED)),
        [own.length, 1],
      ),
    ],
  ]);
  return Object.fromEntries(feeds);
}

/** For passes × steps × columns. Passes are few, so a matrix mixes them faster than gathers would. Anchors come first. */
export function passAnchoring(graph: Graph): Anchoring {
  const [subtract, restore] = ["subtracting", "restoring"].map((name) => {
    const mixing = graph.input(name, "float32", ["passes", "passes"]);
    return (source: string): string =>
      graph.op("Reshape", [graph.op("MatMul", [mixing, graph.reshape(source, [0, -1])]), graph.op("Shape", [source])]);
  });
  return { subtract, restore };
}

export function passAnchorFeeds({ Tensor }: Runtime, anchors: Anchors): Record<string, Tensor> {
  const passes = anchors.length;
  function mixing(sign: number, ...added: Anchors[]): Tensor {
    const values = new Float32Array(passes * passes);
    for (let pass = 0; pass < passes; pass++) {
      values[pass * passes + pass] = 1;
      for (const own of added) if (own[pass] !== UNANCHORED) values[pass * passes + own[pass]] = sign;
    }
    return new Tensor(values, [passes, passes]);
  }
  return { subtracting: mixing(-1, anchors), restoring: mixing(1, anchors, secondAnchors(anchors)) };
}

/** As `linear`, but for rounding. A row of the result depends on that row and its anchors alone. */
export function anchoredLinear(
  graph: Graph,
  input: string,
  weight: StoredTensor,
  arithmetic: Arithmetic,
  { subtract, restore }: Anchoring,
): string {
  if (arithmetic === "float" || !weight.rotation) return linear(graph, input, weight, arithmetic);
  const differences = graph.once(`${input} less its anchors`, () => subtract(input));
  return restore(linear(graph, differences, weight, arithmetic));
}
