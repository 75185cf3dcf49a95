import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileChecksum } from "../../../node/files.ts";
import type { Checkpoint, CheckpointFiles } from "../checkpoint.ts";
import { type CheckpointFolder, checkpointOf, revisionOf, smallFilesOf } from "../folder.ts";
import { openDiskFile } from "./disk-file.ts";

/** A folder that is not there has no files, and a link that leads nowhere is not one. */
export function diskFolder(folder: string, name: string): CheckpointFolder {
  const listed = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const available = listed.filter((file) => existsSync(join(folder, file)));
  return { name, available, open: (file) => openDiskFile(join(folder, file)) };
}

export async function openCheckpointFiles(folder: string, name: string): Promise<CheckpointFiles> {
  return smallFilesOf(diskFolder(folder, name));
}

export async function openCheckpoint(folder: string, name: string, revision: string): Promise<Checkpoint> {
  return checkpointOf(diskFolder(folder, name), revision);
}

export async function folderRevision(folder: string, name: string): Promise<string> {
  return revisionOf(diskFolder(folder, name), (file) => fileChecksum(join(folder, file)));
}
