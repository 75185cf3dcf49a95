import { openPairs, type PairFile, type ParallelCorpus } from "../corpus/pairs.ts";
import { UserError } from "../errors.ts";
import type { OnProgress } from "../progress.ts";
import { findSource } from "./corpora.ts";

/** A table of pairs, or two files that match line for line. Each is a path, "-" or a public corpus. */
export async function openPairFiles(first: string, second?: string, onProgress?: OnProgress): Promise<ParallelCorpus> {
  if (first === "-" && second === "-") throw new UserError("Only one of the files can be standard input.");
  async function open(source: string): Promise<PairFile> {
    const file = await findSource(source, onProgress);
    if (file.format === "conllu") throw new UserError(`${file.name} is a treebank, not one sentence a line.`);
    return file;
  }
  return openPairs(await open(first), second === undefined ? undefined : await open(second));
}
