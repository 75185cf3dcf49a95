import type { Encoding } from "../encoding.ts";
import type { Encoder } from "./encoder.ts";
import type { Sequence } from "./sequence.ts";

/** Enough rows to keep the matrix multiplications busy, few enough to stay in the processor's cache. */
const BATCH_TOKENS = 512;

/** Encodes many sentences in batches of like length, so that little is padding. The result is in the given order. */
export function encodeByLength(encoder: Encoder, sequences: readonly Sequence[]): Promise<Encoding[]> {
  return readByLength(encoder, sequences, (encoding) => encoding);
}

/** The same, but holds only what `read` takes from each encoding. */
export async function readByLength<T>(
  encoder: BatchEncoder,
  sequences: readonly Sequence[],
  read: (encoding: Encoding, index: number) => T,
): Promise<T[]> {
  const lengthOf = (index: number): number => sequences[index].ids.length;
  const longestFirst = [...sequences.keys()].sort((a, b) => lengthOf(b) - lengthOf(a));
  const encodings = new Array<T>(sequences.length);
  while (longestFirst.length > 0) {
    const batch = longestFirst.splice(0, Math.ceil(BATCH_TOKENS / lengthOf(longestFirst[0])));
    const results = await encoder.encode(batch.map((index) => sequences[index]));
    batch.forEach((index, place) => (encodings[index] = read(results[place], index)));
  }
  return encodings;
}

/** What encodes a study's batches. */
export interface BatchEncoder {
  encode(sequences: readonly Sequence[]): Promise<Encoding[]>;
  /** How many more batches it should be given while one is measured. If left out, none. */
  ahead?: number;
}
