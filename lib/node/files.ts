import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import writeFileAtomic from "write-file-atomic";
import { messageOf, UserError } from "../errors.ts";
import { parseJson } from "../parse.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  EACCES: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** Words a file system error. `doing` is as in "read a.json". */
export function fileError(doing: string, error: unknown): UserError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new UserError(`Cannot ${doing}: ${cause}.`, { cause: error });
}

export async function readBytes(path: string): Promise<Uint8Array> {
  return readFile(path).catch((error: unknown) => Promise.reject(fileError(`read ${path}`, error)));
}

export async function readJson(path: string): Promise<unknown> {
  return parseJson(await readBytes(path), path);
}

/** The file appears whole or not at all. Missing folders are made. */
export async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const data =
      typeof content === "string" ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
    await writeFileAtomic(path, data);
  } catch (error) {
    throw fileError(`write ${path}`, error);
  }
}

export async function fileChecksum(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash).catch((error: unknown) =>
    Promise.reject(fileError(`read ${path}`, error)),
  );
  return hash.digest("hex");
}
