import { openPairs, type ParallelCorpus } from "../corpus/pairs.ts";
import { openPairsWithTrees } from "../corpus/treebank-pairs.ts";
import { UserError } from "../errors.ts";
import type { OnProgress } from "../progress.ts";
import { findSource } from "./corpora.ts";

/** A table of pairs, or two files that match line for line. Each is a path, "-" or a public corpus. */
export async function openPairFiles(first: string, second?: string, onProgress?: OnProgress): Promise<ParallelCorpus> {
  if (first === "-" && second === "-") throw new UserError("Only one of the files can be standard input.");
  const file = await findSource(first, onProgress);
  return second === undefined ? openPairs(file) : openPairsWithTrees(file, await findSource(second, onProgress));
}
