import type { GridShape } from "../../../model/mask.ts";
import type { ExplorerRow, Form } from "./file.ts";

// The rows' numbers, a measure at a time. A sum over one array is many times quicker than one through as many objects.

/** `width` numbers for each row, which are NaN where it has none. */
export interface Block {
  width: number;
  data: Float64Array;
}

/** What can be brushed: the last number of its block. */
export type Measure = "distance" | "control" | "damage";

/** `gain` is by layer, then head. `flagged` by state and `agrees` by layer are 0 or 1. */
export type Numbers = Record<Measure | "flagged" | "robustnessHeads" | "agrees" | "gain", Block>;

export function numbersOf(rows: readonly ExplorerRow[], form: Form, { layers, heads }: GridShape): Numbers {
  function block(width: number, read: (row: ExplorerRow) => readonly number[] | null | undefined): Block {
    const data = new Float64Array(rows.length * width).fill(NaN);
    rows.forEach((row, index) => data.set(read(row) ?? [], index * width));
    return { width, data };
  }
  return {
    distance: block(layers + 1, (row) => row[form].distance),
    control: block(layers + 1, (row) => row[form].control),
    damage: block(1, ({ damage }) => damage && [damage.error]),
    flagged: block(layers + 1, ({ calibrated }) => calibrated?.map((score) => Number(score > 0.5))),
    robustnessHeads: block(layers, (row) => row[form].robustnessHeads.map((head) => head ?? NaN)),
    agrees: block(layers, ({ [form]: { robustnessHeads, explored } }) =>
      robustnessHeads.map((head, layer) => (head === null ? NaN : Number(head === explored.influentialHeads[layer]))),
    ),
    gain: block(layers * heads, (row) => ([] as number[]).concat(...row[form].explored.gain)),
  };
}

export function numberAt({ width, data }: Block, index: number, place = width - 1): number {
  return data[index * width + place];
}

export function curveAt({ width, data }: Block, index: number): Float64Array {
  return data.subarray(index * width, (index + 1) * width);
}
