import { existsSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../../base/errors.ts";
import { parseWith } from "../../base/parse.ts";
import type { OnProgress } from "../../base/progress.ts";
import { readJson, writeWhole } from "../../node/files.ts";
import type { Checkpoint, CheckpointFiles } from "../checkpoint/checkpoint.ts";
import { findWeights, SMALL_FILE } from "../checkpoint/folder.ts";
import {
  diskFolder,
  folderRevision,
  openCheckpoint,
  openCheckpointFiles,
} from "../checkpoint/node/checkpoint-folder.ts";
import { downloadCheckpoint, findOnHub } from "../checkpoint/node/hub.ts";
import { originPath } from "../pack/layout.ts";
import type { ModelFolder } from "./model-folder.ts";

const HUB_ID = /^((?:\w[\w.-]*\/)?\w[\w.-]*)(?:@(.+))?$/;

/** Where a checkpoint is. `name` is a hub repository, or the last part of `folder`. */
export interface Origin {
  name: string;
  folder?: string;
  /** A branch, tag or commit on the hub. If left out, main. */
  reference?: string;
}

/** A checkpoint whose small files are on this machine. */
export interface CheckpointSource {
  folder: string;
  revision: string;
  files: CheckpointFiles;
  /** Downloads the weights, if need be. */
  open(): Promise<Checkpoint>;
}

/** Reads a folder's path, or else a hub id with an optional `@revision`. */
export function parseOrigin(text: string): Origin {
  if (existsSync(text)) {
    if (statSync(text).isDirectory()) return { name: basename(resolve(text)), folder: resolve(text) };
    throw new UserError(`${text} is a file. Give the folder that holds config.json and the weights.`);
  }
  const [, name, reference] = HUB_ID.exec(text) ?? [];
  if (!name) throw new UserError(`"${text}" is neither a folder nor a hub id such as Helsinki-NLP/opus-mt-en-de.`);
  return { name, reference };
}

async function openOnHub({ name, reference }: Origin, onProgress?: OnProgress): Promise<CheckpointSource> {
  const found = await findOnHub(name, reference, onProgress);
  const available = Object.keys(found.files);
  function download(names: string[]): Promise<string> {
    const files = Object.fromEntries(names.map((file) => [file, found.files[file]]));
    return downloadCheckpoint({ ...found, files }, onProgress);
  }
  const folder = await download(available.filter((file) => SMALL_FILE.test(file)));
  async function open(): Promise<Checkpoint> {
    await download((await findWeights({ ...diskFolder(folder, name), available })).files);
    return openCheckpoint(folder, name, found.revision);
  }
  return { folder, revision: found.revision, files: await openCheckpointFiles(folder, name), open };
}

export async function openSource(origin: Origin, onProgress?: OnProgress): Promise<CheckpointSource> {
  const { name, folder } = origin;
  if (!folder) return openOnHub(origin, onProgress);
  const files = await openCheckpointFiles(folder, name);
  const revision = await folderRevision(folder, name);
  return { folder, revision, files, open: () => openCheckpoint(folder, name, revision) };
}

export function saveFolderOf(models: ModelFolder, id: string, folder: string): Promise<void> {
  return writeWhole(join(models.root, originPath(id)), JSON.stringify({ folder }));
}

/**
 * Runs the build of a model, and records the folder that it is from, if any. A new model's record comes first, since
 * without one its pack would pass for a hub model's. A failed build takes the record back.
 */
export async function recordingFolder(
  models: ModelFolder,
  id: string,
  folder: string | undefined,
  build: () => Promise<unknown>,
): Promise<void> {
  const isHere = (): boolean => models.precisions(id).length > 0;
  const forget = (): Promise<void> => rm(join(models.root, originPath(id)), { force: true });
  if (!isHere()) await (folder ? saveFolderOf(models, id, folder) : forget());
  try {
    await build();
  } catch (error) {
    if (!isHere()) await forget();
    throw error;
  }
  if (folder) await saveFolderOf(models, id, folder);
}

/** The folder that a model was added from; nothing if it came from the hub. */
export async function folderOf(models: ModelFolder, id: string): Promise<string | undefined> {
  const path = join(models.root, originPath(id));
  if (!existsSync(path)) return undefined;
  try {
    return parseWith(z.object({ folder: z.string() }), await readJson(path), path).folder;
  } catch (error) {
    throw new UserError(`${messageOf(error)} Run errata add again with the folder of ${id}.`, { cause: error });
  }
}
