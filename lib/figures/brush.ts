import { type Axis, scaleOf } from "./cloud.ts";
import type { Range } from "./figure.ts";

// A brush is a stretch of each axis. It is drawn and moved in shares of the axes, and filters in their values.

export type Brush = Record<"across" | "up", Range>;

const within = (share: number): number => Math.min(1, Math.max(0, share));

export function between(from: number, to: number): Range {
  return [within(Math.min(from, to)), within(Math.max(from, to))];
}

/** Keeps its length, and stops at the axis's ends. */
export function shifted([low, high]: Range, by: number): Range {
  const step = Math.min(1 - high, Math.max(-low, by));
  return [low + step, high + step];
}

/** Moves its high end, or its low one once the high one is at the axis's end. It keeps a length of `least`. */
export function stretched([low, high]: Range, by: number, least: number): Range {
  return by > 0 && high >= 1 ? [within(low - by), 1] : [low, within(Math.max(low + least, high + by))];
}

/** Rounded, so that a link and a label are short, and hold exactly what filters. */
export function valuesOf(shares: Range, axis: Axis): Range {
  const { invert } = scaleOf(axis);
  const [low, high] = shares.map(invert).map((value) => Number(value.toFixed(axis.logarithmic && value < 0.1 ? 3 : 2)));
  return [low, high];
}

export function sharesOf([low, high]: Range, axis: Axis): Range {
  return [scaleOf(axis)(low), scaleOf(axis)(high)];
}
