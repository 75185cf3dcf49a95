import type { Precision } from "../model/pack/manifest.ts";

// `npm run bench -- trace-noise` measures these, and docs/performance.md has the figures.

/** Of a damage of 1 nat, the share by which rounding moves 99% of a map's cells at most. */
const NOISE_AT_ONE: Record<Precision, number> = { int8: 0.042, fp32: 0.002 };
/** That share grows slowly as the damage shrinks. */
const GROWTH = 0.25;
/** A map is drawn only if the share is under this. */
const MOST_NOISE = 0.12;

/** How far rounding can move a patch's or a knock-out's result, as a share of the damage. */
export function shareNoiseOf(damage: number, precision: Precision): number {
  return NOISE_AT_ONE[precision] / damage ** GROWTH;
}

/** The damage under which no share of it can be told from rounding. At fp32, the sums' last digits set that. */
export function noiseFloor(precision: Precision): number {
  return Math.max(0.0005, (NOISE_AT_ONE[precision] / MOST_NOISE) ** (1 / GROWTH));
}
