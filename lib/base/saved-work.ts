import type { z } from "zod";

export interface SaveOptions {
  /** Arrays too large for JSON. */
  blocks?: readonly Uint8Array[];
  /** The state is of a half-done chunk, whose translations are still needed. */
  midway?: boolean;
}

/** Where a long run keeps its state, so that a later run of the same job can go on from it. */
export interface SavedWork {
  /** Gives `use` the last save, if there is one. `use` throws a RangeError if it does not fit. */
  restore<State>(schema: z.ZodType<State>, use: (state: State, blocks: Iterator<Uint8Array>) => void): void;
  /** Whether enough time has passed for another save. */
  isDue(): boolean;
  save(state: object, options?: SaveOptions): Promise<void>;
}
