import type { OnProgress } from "../../base/progress.ts";
import { type OpenedPairs, openPairs, type PairOptions } from "../pairs.ts";
import { findSources, type ReadingHooks } from "./corpora.ts";

/** A table of pairs, or two files that match line for line. Each is a path, "-" or a public corpus. */
export async function openPairFiles(
  first: string,
  second?: string,
  onProgress?: OnProgress,
  options: PairOptions & Pick<ReadingHooks, "onReading"> = {},
): Promise<OpenedPairs> {
  const files = await findSources([first, second], onProgress);
  const corpus = await openPairs(files[0], files[1], options);
  options.onReading?.(corpus.reading);
  return corpus;
}
