import { tabulate } from "../../base/arrays.ts";
import type { Network } from "../pack/manifest.ts";
import type { Graph } from "./graph.ts";

// A turn is values × cosines + partners × sines. A dimension that is not turned has cosine 1 and sine 0.

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** Gives what turns tokens × `heads` × headSize by each token's position. */
export function turning(graph: Graph, { headSize, rotary }: Network): (source: string, heads: number) => string {
  const [cosines, sines] = ["cosines", "sines"].map((name) =>
    graph.input(name, "float32", ["tokenCount", 1, headSize]),
  );
  // The halves are swapped in whole runs, since a gather of single numbers is slow.
  const run = greatestDivisor(headSize, rotary!.frequencies.length);
  const half = rotary!.frequencies.length / run;
  const order = graph.integers(tabulate(headSize / run, (at) => (at < 2 * half ? (at + half) % (2 * half) : at)));
  return (source, heads) => {
    const swapped = graph.op("Gather", [graph.reshape(source, [-1, headSize / run, run]), order], { axis: 1 });
    const partners = graph.reshape(swapped, [-1, heads, headSize]);
    return graph.op("Add", [graph.op("Mul", [source, cosines]), graph.op("Mul", [partners, sines])]);
  };
}

/** The inputs of that, each positions × headSize. */
export function turnsAt({ headSize, rotary }: Network, positions: readonly number[]): Record<string, Float32Array> {
  const { frequencies, scale } = rotary!;
  const cosines = new Float32Array(positions.length * headSize).fill(1);
  const sines = new Float32Array(cosines.length);
  positions.forEach((position, index) => {
    frequencies.forEach((frequency, i) => {
      const [angle, first, second] = [
        position * frequency,
        index * headSize + i,
        index * headSize + i + frequencies.length,
      ];
      cosines[first] = cosines[second] = scale * Math.cos(angle);
      sines[second] = scale * Math.sin(angle);
      sines[first] = -sines[second];
    });
  });
  return { cosines, sines };
}
