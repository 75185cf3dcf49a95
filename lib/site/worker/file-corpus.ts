import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { UserError } from "../../base/errors.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import type { ReadOptions } from "../../corpus/entry.ts";
import { blocksOf, type InputFile } from "../../corpus/lines/bytes.ts";
import { type OpenedPairs, openPairs, type PairOptions } from "../../corpus/pairs.ts";
import { readCorpus } from "../../corpus/read.ts";

export interface FileCorpusOptions extends ReadOptions {
  /** Makes the first file learners' text, and holds its corrections line for line. */
  corrected?: File;
}

const inputOf = (file: File): InputFile => ({ name: file.name, bytes: () => file.stream() });

/**
 * A file that the user dropped, for a study. It is streamed, so its size does not matter. `reading` says what was read.
 * In a Worker, pass a refusal through `readingProblem`, which keeps its remedies and the columns to choose from.
 */
export async function fileCorpus(file: File, options: FileCorpusOptions = {}): Promise<Corpus> {
  if (!(file instanceof Blob)) throw new UserError("In a browser, a corpus is opened from a File.");
  const { corrected } = options;
  const corpus = await readCorpus(inputOf(file), options, corrected && inputOf(corrected));
  const hash = sha256.create();
  for (const part of corrected ? [file, corrected] : [file]) {
    for await (const block of blocksOf(part.stream())) hash.update(block);
  }
  return { ...corpus, sha256: bytesToHex(hash.digest()) };
}

/** Dropped files as a parallel corpus: one table, or the source's file and the target's. Two tables are refused. */
export async function filePairs(files: File[], options: PairOptions = {}): Promise<OpenedPairs> {
  if (files.length < 1 || files.length > 2) throw new UserError("Give one table of pairs, or a file for each side.");
  const [first, second] = files.map(inputOf);
  return openPairs(first, second, options);
}
