import { mean } from "../../base/arrays.ts";
import type { Repair } from "./heads.ts";

// Words of like meaning converge whether or not one is an error, so a fall is judged beside that of control words.

/** Two words that start nearer than this have no gap to close, and a share of it would be noise. */
export const SMALLEST_GAP = 0.01;

/** The share of the gap at the embedding that is closed at the last state. It is negative if the gap grows. */
export function closedShare(distance: readonly number[]): number {
  return distance[0] < SMALLEST_GAP ? 0 : 1 - distance.at(-1)! / distance[0];
}

/** How much more of its gap a word must close than every control. Grammatical words differ among themselves by this much. */
export const REPAIR_MARGIN = 0.1;

export function isBeyondControls(distance: readonly number[], controls: readonly (readonly number[])[]): boolean {
  const best = Math.max(0, ...controls.map(closedShare));
  return controls.length > 0 && closedShare(distance) >= best + REPAIR_MARGIN;
}

/** A control that changes only later words leaves a decoder-only model's unmasked word where it was, and so measures nothing. */
export function isSeen(distance: readonly number[]): boolean {
  return distance.some((value) => value > 1e-6);
}

/** Each head's gain, less its mean gain for the controls. */
export function specificGain({ gain }: Repair, controls: readonly Repair[]): number[][] {
  return gain.map((heads, layer) =>
    heads.map((value, head) => value - mean(controls.map((control) => control.gain[layer][head]))),
  );
}
