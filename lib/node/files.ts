import { createHash, randomUUID } from "node:crypto";
import { createReadStream, rmSync } from "node:fs";
import { chmod, chown, mkdir, open, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, UserError } from "../base/errors.ts";
import { unzipped } from "../base/gzip.ts";
import { parseJson } from "../base/parse.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  EACCES: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your quota on the disk is used up",
  EFBIG: "it would pass the limit on a file's size",
  ENAMETOOLONG: "its name is too long",
  EIO: "the device reported an error",
};

/** Files that are being written. An exit removes them. */
const drafts = new Set<string>();
process.on("exit", () => drafts.forEach((draft) => rmSync(draft, { force: true })));

/** Words a file system error. `doing` is as in "read a.json". */
export function fileError(doing: string, error: unknown): UserError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
  return new UserError(`Cannot ${doing}: ${cause}.`, { cause: error });
}

export async function readBytes(path: string): Promise<Uint8Array> {
  return readFile(path).catch((error: unknown) => Promise.reject(fileError(`read ${path}`, error)));
}

export async function readJson(path: string): Promise<unknown> {
  return parseJson(await unzipped(await readBytes(path), path), path);
}

/** Words an error of the file system that nothing else has, such as a full disk under a temporary file. */
export function plainFileError(error: unknown): UserError | undefined {
  const { code = "", syscall, path } = Object(error) as NodeJS.ErrnoException;
  return syscall && code in CAUSES ? fileError(`${syscall} ${path ?? "a temporary file"}`, error) : undefined;
}

/** The file that a link points to, which is what writing to the link should change. */
export function followLink(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** Moves a finished draft onto a file of the same disk, whose permissions and owner it takes. */
export async function moveOnto(draft: string, path: string): Promise<void> {
  const earlier = await stat(path).catch(() => null);
  // Only root may give a file away, and some disks keep no permissions.
  if (earlier) await Promise.allSettled([chmod(draft, earlier.mode), chown(draft, earlier.uid, earlier.gid)]);
  await rename(draft, path);
}

/** The file appears whole or not at all, and until then an earlier one stays. Missing folders are made. */
export async function writeWhole(
  path: string,
  content: string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const target = await followLink(path);
  const draft = join(dirname(target), `.errata-${randomUUID()}.draft`);
  drafts.add(draft);
  try {
    await mkdir(dirname(target), { recursive: true });
    const file = await open(draft, "wx");
    try {
      // Unlike `write`, this goes on after a short write, and so meets the error that caused it.
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await moveOnto(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw error instanceof UserError ? error : fileError(`write ${path}`, error);
  } finally {
    drafts.delete(draft);
  }
}

export async function fileChecksum(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash).catch((error: unknown) =>
    Promise.reject(fileError(`read ${path}`, error)),
  );
  return hash.digest("hex");
}
