import { open, stat } from "node:fs/promises";
import { fileError } from "../../../node/files.ts";
import { type ByteSource, cutShort } from "../byte-source.ts";

export async function openDiskFile(path: string): Promise<ByteSource> {
  const fail = (error: unknown): Promise<never> => Promise.reject(fileError(`read ${path}`, error));
  async function read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const file = await open(path).catch(fail);
    try {
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, offset).catch(fail);
      if (bytesRead < length) throw cutShort(path);
      return buffer;
    } finally {
      await file.close();
    }
  }
  return { name: path, size: (await stat(path).catch(fail)).size, read };
}
