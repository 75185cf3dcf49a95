import { sum } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { type ByteSource, checksumInParts } from "../../model/checkpoint/byte-source.ts";
import { type CheckpointFolder, filesOf, revisionOf } from "../../model/checkpoint/folder.ts";
import { type DroppedFolder, topLevelOf } from "./dropped-files.ts";

function sourceOf(file: File): ByteSource {
  async function read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    try {
      return new Uint8Array(await file.slice(offset, offset + length).arrayBuffer());
    } catch (cause) {
      throw new UserError(`${file.name} has changed or moved since it was dropped. Drop the folder again.`, { cause });
    }
  }
  return { name: file.name, size: file.size, read };
}

export function openDropped(dropped: DroppedFolder): CheckpointFolder {
  const { files, name } = topLevelOf(dropped);
  const byName = new Map(files.map((file) => [file.name, file]));
  if (byName.size < files.length)
    throw new UserError("These are the files of several models. Drop one folder at a time.");
  return { name, available: [...byName.keys()], open: async (file) => sourceOf(byName.get(file)!) };
}

export async function folderBytes(folder: CheckpointFolder): Promise<number> {
  return sum(await Promise.all((await filesOf(folder)).map(async (file) => (await folder.open(file)).size)));
}

/** The revision that `errata add` gives the same folder. It takes a reading of all its files. */
export async function droppedRevision(folder: CheckpointFolder, onProgress?: OnProgress): Promise<string> {
  const [stage, total] = [`Reading ${folder.name}`, await folderBytes(folder)];
  let before = 0;
  return revisionOf(folder, async (name) => {
    const file = await folder.open(name);
    const sha256 = await checksumInParts(file, (done) =>
      onProgress?.({ stage, done: before + done, total, unit: "bytes" }),
    );
    before += file.size;
    return sha256;
  });
}
