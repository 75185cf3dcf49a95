import type { Precision } from "../model/pack/manifest.ts";

// `npm run bench -- trace-noise` measures these, and docs/performance.md has the figures.

/** Rounding moves a cell of a map by up to about this times the square root of the damage, all in nats. */
const NOISE_SCALE: Record<Precision, number> = { int8: 0.025, fp32: 0.0005 };
/** A map is drawn only if its noise is a smaller share of the damage than this. */
const MOST_NOISE = 0.2;

/** How far rounding can move a patch's or a knock-out's result. */
export function cellNoise(damage: number, precision: Precision): number {
  return NOISE_SCALE[precision] * Math.sqrt(damage);
}

/** The damage under which no share of it can be told from rounding. */
export function noiseFloor(precision: Precision): number {
  return (NOISE_SCALE[precision] / MOST_NOISE) ** 2;
}
