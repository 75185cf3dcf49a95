import { createHash } from "node:crypto";
import { constants, createReadStream } from "node:fs";
import { copyFile, link, readdir, readFile, readlink, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { makeOnce } from "../../../node/download.ts";
import { fileChecksum } from "../../../node/files.ts";
import type { HubCheckpoint, HubFile } from "../hub-checkpoint.ts";
import { hubCacheFolder } from "./hub-settings.ts";

// The cache that transformers and `hf download` share. Errata reads it and never changes it. Each repository has
//   models--OWNER--NAME/refs/BRANCH            a commit
//   models--OWNER--NAME/blobs/ID               a file, named by its SHA-256 if large, and else by git's id
//   models--OWNER--NAME/snapshots/COMMIT/FILE  a link to a blob; where links are not allowed, the file itself

/** A smaller file may be one that people edit, so it is copied. A larger one is linked, and takes no more room. */
const LINKED_BYTES = 20e6;

const repositoryFolder = (repository: string): string =>
  join(hubCacheFolder(), ["models", ...repository.split("/")].join("--"));

async function gitIdOf(path: string, bytes: number): Promise<string> {
  const hash = createHash("sha1").update(`blob ${bytes}\0`);
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

async function holds(path: string, { bytes, sha256, gitId }: HubFile): Promise<boolean> {
  if ((await stat(path)).size !== bytes) return false;
  if (sha256) return (await fileChecksum(path)) === sha256;
  return !gitId || (await gitIdOf(path, bytes)) === gitId;
}

/** A file with a checksum may lie under any repository: t5-small is also google-t5/t5-small. */
async function findCopy({ repository, revision, files }: HubCheckpoint, name: string): Promise<string | undefined> {
  const id = files[name].sha256 ?? files[name].gitId;
  const others = id ? await readdir(hubCacheFolder()).catch(() => []) : [];
  for (const folder of new Set([repositoryFolder(repository), ...others.map((one) => join(hubCacheFolder(), one))])) {
    for (const path of [join(folder, "snapshots", revision, name), ...(id ? [join(folder, "blobs", id)] : [])]) {
      if (await holds(path, files[name]).catch(() => false)) return realpath(path);
    }
  }
  return undefined;
}

/** Puts a checkpoint's file at `path`, if the cache has a sound copy of it. */
export function takeFromHubCache(checkpoint: HubCheckpoint, name: string, path: string): Promise<void> {
  return makeOnce(path, async () => {
    const found = await findCopy(checkpoint, name);
    if (!found) return;
    const partial = `${path}.part`;
    async function copy(): Promise<void> {
      await rm(partial, { force: true });
      await copyFile(found!, partial, constants.COPYFILE_FICLONE);
      await rename(partial, path);
    }
    // No link can reach another disk.
    await (checkpoint.files[name].bytes < LINKED_BYTES ? copy() : link(found, path).catch(copy));
    await rm(partial, { force: true });
  });
}

async function describe(path: string): Promise<HubFile | null> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) return null;
  // Only the first link: a blob may itself link to a store that names files by another hash.
  const blob = basename(await readlink(path).catch(() => ""));
  const ids = { sha256: /^[0-9a-f]{64}$/.exec(blob)?.[0], gitId: /^[0-9a-f]{40}$/.exec(blob)?.[0] };
  return { bytes: found.size, ...ids };
}

/** What the cache holds of a branch, tag or commit, as of when the hub's client last asked for it. */
export async function findInHubCache(repository: string, reference: string): Promise<HubCheckpoint | undefined> {
  const folder = repositoryFolder(repository);
  const revision = (await readFile(join(folder, "refs", reference), "utf8").catch(() => reference)).trim();
  if (!/^[0-9a-f]{40}$/.test(revision)) return undefined;
  const snapshot = join(folder, "snapshots", revision);
  const files: HubCheckpoint["files"] = {};
  for (const name of await readdir(snapshot).catch(() => [])) {
    const file = await describe(join(snapshot, name));
    if (file) files[name] = file;
  }
  return { repository, revision, files };
}
