import { UserError } from "./errors.ts";

/** Bytes that are not gzipped stay as they are: some hosts have the browser unpack a .gz file. */
export async function unzipped(bytes: Uint8Array, what: string): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream("gzip"));
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new UserError(`${what} is damaged or cut short.`, { cause });
  }
}
