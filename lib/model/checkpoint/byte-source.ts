import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { free } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";

/** A file that is read by offset, since a checkpoint may be larger than one buffer can be. */
export interface ByteSource {
  /** Its path or name, for messages. */
  name: string;
  size: number;
  /** Gives a buffer of the caller's own. Ask through `readRange`, which keeps within the file. */
  read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>>;
}

/** The bytes from `start` up to `end`. */
export interface ByteRange {
  start: number;
  end: number;
}

export function cutShort(name: string): UserError {
  return new UserError(`${name} is cut short or damaged. Download or copy it again.`);
}

export async function readRange(source: ByteSource, offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
  if (offset < 0 || offset + length > source.size) throw cutShort(source.name);
  return source.read(offset, length);
}

export function readWhole(source: ByteSource): Promise<Uint8Array<ArrayBuffer>> {
  return source.read(0, source.size);
}

export async function readView(source: ByteSource, offset: number, length: number): Promise<DataView> {
  return new DataView((await readRange(source, offset, length)).buffer);
}

const HASHED_AT_ONCE = 2 ** 23;

/** SHA-256 in hex. A browser's own would need the file whole. `onDone` gets the bytes so far. */
export async function checksumInParts(source: ByteSource, onDone: (bytes: number) => void): Promise<string> {
  const hash = sha256.create();
  for (let done = 0; done < source.size;) {
    const part = await source.read(done, Math.min(HASHED_AT_ONCE, source.size - done));
    hash.update(part);
    onDone((done += part.length));
    free(part);
  }
  return bytesToHex(hash.digest());
}
