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

/** A model's folder in the hub's cache, or one of its snapshots, which are named by their commits. */
const IN_HUB_CACHE = /^(models--.+|snapshots|[0-9a-f]{40})$/;

/** What was most likely dropped, in place of a checkpoint. */
function whyNoConfig(name: string, available: string[]): string {
  if (available.includes("adapter_config.json"))
    return `${name} is an adapter, and a page takes only whole models. Merge it into its base with peft and drop that folder, or use errata add.`;
  // A browser leaves symbolic links out, so a snapshot arrives empty, and from the file chooser without its name.
  if (available.length === 0 || IN_HUB_CACHE.test(name))
    return "The browser found no model’s files at the top of this folder. It cannot follow symbolic links, such as those in Hugging Face’s cache. Drop the folder that holds config.json itself, or make one with save_pretrained.";
  return "There is no config.json among these files. Drop the whole folder that holds it and the weights, which may lie inside this one.";
}

export function openDropped(dropped: DroppedFolder): CheckpointFolder {
  const { files, name } = topLevelOf(dropped);
  const byName = new Map(files.map((file) => [file.name, file]));
  if (byName.size < files.length)
    throw new UserError("These are the files of several models. Drop one folder at a time.");
  const available = [...byName.keys()];
  if (!byName.has("config.json")) throw new UserError(whyNoConfig(name, available));
  return { name, available, open: async (file) => sourceOf(byName.get(file)!) };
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
