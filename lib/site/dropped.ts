import type { ReadOptions } from "../corpus/entry.ts";
import { type ReadingProblem, readingProblem } from "../corpus/reading-error.ts";

/** What the user has said of how to read the files that they dropped. */
export type DropOptions = Pick<ReadOptions, "format" | "columns" | "anyLanguage">;

export interface Dropped {
  files: File[];
  options: DropOptions;
}

/** A refusal leaves a Worker as data, since an error would lose its remedies on the way. */
export interface OrProblem<T> {
  value?: T;
  problem?: ReadingProblem;
}

export async function orProblem<T>(work: () => Promise<T>): Promise<OrProblem<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    const problem = readingProblem(error);
    if (problem) return { problem };
    throw error;
  }
}
