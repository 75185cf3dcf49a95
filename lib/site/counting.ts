import { concatBytes } from "@noble/hashes/utils.js";
import { freeSeen } from "./free-seen.ts";

/** Reads a response's body whole, and tells of each chunk on the way. */
export function counting(onBytes: (count: number) => void): (body: ReadableStream<Uint8Array>) => Promise<Uint8Array> {
  return async (body) => {
    const chunks: Uint8Array[] = [];
    function write(chunk: Uint8Array): void {
      onBytes(chunk.length);
      chunks.push(chunk);
    }
    await body.pipeTo(new WritableStream({ write }));
    const bytes = concatBytes(...chunks);
    chunks.forEach(freeSeen);
    return bytes;
  };
}
