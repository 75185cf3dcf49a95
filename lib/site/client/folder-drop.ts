import type { DroppedFolder } from "../hub/dropped-files.ts";
import type { DroppedItems } from "./dropped-items.ts";

async function filesIn(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const [reader, files] = [folder.createReader(), [] as File[]];
  // A reader gives its entries in batches, and then an empty one.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const entry of entries.filter(({ isFile }) => isFile))
      files.push(await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)));
  }
}

/** One folder, or a checkpoint's loose files. */
export async function droppedFolder({ folders, files }: DroppedItems): Promise<DroppedFolder> {
  if (folders.length === 0) return { files };
  if (files.length > 1) throw new Error("Drop one folder at a time, and nothing with it.");
  return { files: await filesIn(folders[0]), name: folders[0].name };
}
