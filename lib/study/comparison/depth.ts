import { tabulate } from "../../base/arrays.ts";
import { percent } from "../../base/format.ts";
import type { Step } from "../../figures/figure.ts";

// State s of a model with L layers lies at the relative depth s / L. Between two states, a curve is a straight line.

/** Every state of a model with 6, 8, 12 or 24 layers falls on a step. */
const PARTS = 24;

export const DEPTHS = tabulate(PARTS + 1, (step) => step / PARTS);
export const HALFWAY = PARTS / 2;
export const END = PARTS;

export const DEPTH_STEPS: Step[] = DEPTHS.map((depth) => ({
  label: String(Math.round(100 * depth)),
  name: `${percent(depth)} of the depth`,
  minor: (4 * depth) % 1 !== 0,
}));

/** Takes a curve by state, and gives it by depth. Null wherever a state that it needs is. */
export function overDepth(curve: readonly number[]): number[];
export function overDepth(curve: readonly (number | null)[]): (number | null)[];
export function overDepth(curve: readonly (number | null)[]): (number | null)[] {
  return DEPTHS.map((_, step) => {
    const place = (step * (curve.length - 1)) / PARTS;
    const [before, after] = [curve[Math.floor(place)], curve[Math.ceil(place)]];
    return before === null || after === null ? null : before + (after - before) * (place % 1);
  });
}
