import type { ByteRange } from "../../model/checkpoint/byte-source.ts";
import type { ByteStore } from "./byte-store.ts";

// A file of weights is kept as pieces, each under `FILE/START-END`. A piece is written whole or not at all, so the keys
// alone say what has been downloaded.

export function pieceKey(file: string, { start, end }: ByteRange): string {
  return `${file}/${start}-${end}`;
}

export async function listPieces(store: ByteStore, prefix: string): Promise<ByteRange[]> {
  return (await store.keys(prefix)).flatMap((key) => {
    const [, start, end] = /\/(\d+)-(\d+)$/.exec(key) ?? [];
    return end ? [{ start: Number(start), end: Number(end) }] : [];
  });
}
