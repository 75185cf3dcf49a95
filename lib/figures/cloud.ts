import { type ScaleContinuousNumeric, scaleLinear, scaleSymlog } from "d3";

/** It starts at 0. */
export interface Axis {
  name: string;
  max: number;
  /** Beyond a short linear stretch from 0. */
  logarithmic?: boolean;
}

/** Points that lie on one another. `x` and `y` are shares of the axes, from 0 to 1. */
export interface Dot {
  x: number;
  y: number;
  count: number;
}

/** A scatter of any number of points, as a bounded number of dots. */
export interface Cloud {
  across: Axis;
  up: Axis;
  selected: Dot[];
  others: Dot[];
}

/** A cell is about as large as a drawn dot. */
const CELLS = 72;
const LINEAR_STRETCH = 0.1;

/** From a value to its share of the axis. */
export function scaleOf({ max, logarithmic }: Axis): ScaleContinuousNumeric<number, number> {
  return (logarithmic ? scaleSymlog().constant(LINEAR_STRETCH) : scaleLinear()).domain([0, max]).clamp(true);
}

export function ticksOf(axis: Axis): number[] {
  return axis.logarithmic
    ? [0, 0.1, 0.3, 1, 3, 10, 30, 100].filter((tick) => tick <= axis.max)
    : scaleOf(axis).ticks(5);
}

/** One dot for each cell of a grid that has points, at the first of them. A point with a NaN is left out. */
export function thinned<Item>(
  items: readonly Item[],
  { across, up }: Pick<Cloud, "across" | "up">,
  pointOf: (item: Item) => number[],
): Dot[] {
  const [toX, toY] = [across, up].map(scaleOf);
  const dots = new Map<number, Dot>();
  for (const item of items) {
    const [first, second] = pointOf(item);
    if (Number.isNaN(first + second)) continue;
    const [x, y] = [toX(first), toY(second)];
    const cell = Math.floor(x * CELLS) * (CELLS + 1) + Math.floor(y * CELLS);
    const dot = dots.get(cell);
    if (dot) dot.count++;
    else dots.set(cell, { x, y, count: 1 });
  }
  return [...dots.values()];
}
