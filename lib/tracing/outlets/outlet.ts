import type { Matrix } from "../../base/matrix.ts";
import type { Pause } from "../comparer.ts";
import type { Aligned, FramedWords } from "../counterparts.ts";
import type { Readout } from "../readout.ts";
import type { Alternative, TargetWord, Trace } from "../trace.ts";

export type LastStates = [clean: Matrix, noisy: Matrix];

/** The predictions that one pair's errors can damage. `divergence` is by step. */
export interface Predictions {
  readout: Readout;
  described: Pick<Trace, "translation" | "output" | "start" | "cut">;
  words(divergence: readonly number[]): TargetWord[];
  /** For each of those words, what the model would say in its place. */
  alternatives(states: LastStates, divergence: readonly number[], pause?: Pause): Promise<Alternative[]>;
}

/** Where a kind of model shows its damage. */
export type Outlet = (clean: FramedWords & { text: string }, noisy: Aligned, pause?: Pause) => Promise<Predictions>;
