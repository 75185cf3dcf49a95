import { UserError } from "../../base/errors.ts";

export type Bytes = AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;

/** A file that can be read any number of times: Node's `findSource`, or `{ name, bytes: () => file.stream() }`. */
export interface InputFile {
  name: string;
  bytes(): Bytes;
}

const BLOCK_BYTES = 65_536;

/** Blocks of one size but for the last, so that nothing depends on how a stream happens to be cut. */
export async function* blocksOf(bytes: Bytes): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let block = new Uint8Array(BLOCK_BYTES);
  let filled = 0;
  for await (let chunk of "getReader" in bytes ? chunksOf(bytes) : bytes) {
    while (chunk.length > 0) {
      const part = chunk.subarray(0, BLOCK_BYTES - filled);
      block.set(part, filled);
      filled += part.length;
      chunk = chunk.subarray(part.length);
      if (filled < BLOCK_BYTES) continue;
      yield block;
      [block, filled] = [new Uint8Array(BLOCK_BYTES), 0];
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** Safari cannot iterate over a stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

export function startsWith(block: Uint8Array, signature: number[]): boolean {
  return signature.every((byte, index) => block[index] === byte);
}

/** The blocks of a file, or of what it holds if it is gzipped. */
export async function* unzippedBlocks(bytes: Bytes, name: string): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const blocks = blocksOf(bytes);
  try {
    const first = await blocks.next();
    if (first.done) return;
    if (!startsWith(first.value, [0x1f, 0x8b])) {
      yield first.value;
      return yield* blocks;
    }
    const zipped = new ReadableStream<BufferSource>({
      start: (controller) => controller.enqueue(first.value),
      async pull(controller): Promise<void> {
        const next = await blocks.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
    });
    try {
      yield* blocksOf(zipped.pipeThrough(new DecompressionStream("gzip")));
    } catch (cause) {
      throw new UserError(`${name} is a gzip file that is damaged or cut short.`, { cause });
    }
  } finally {
    await blocks.return(undefined);
  }
}
