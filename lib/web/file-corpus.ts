import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { ReadOptions } from "../corpus/entry.ts";
import { readCorpus } from "../corpus/read.ts";
import type { StudyCorpus } from "../study/chunks.ts";

/** A file that the user dropped. It is streamed, so its size does not matter. */
export async function fileCorpus(file: File, options: Omit<ReadOptions, "name">): Promise<StudyCorpus> {
  const hash = sha256.create();
  await file.stream().pipeTo(new WritableStream({ write: (chunk) => void hash.update(chunk) }));
  const { name } = file;
  return { name, sha256: bytesToHex(hash.digest()), entries: () => readCorpus(file.stream(), { ...options, name }) };
}
