import type { DroppedFolder } from "../hub/dropped-files.ts";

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

/** One folder, or a checkpoint's loose files. It must be called during the event, after which the items are gone. */
export async function droppedFolder({ items, files }: DataTransfer): Promise<DroppedFolder> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  if (folders.length === 0) return { files: [...files] };
  if (files.length > 1) throw new Error("Drop one folder at a time, and nothing with it.");
  return { files: await filesIn(folders[0] as FileSystemDirectoryEntry), name: folders[0]!.name };
}
