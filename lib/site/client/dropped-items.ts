export interface DroppedItems {
  /** A folder is among them too, as a file that cannot be read. */
  files: File[];
  folders: FileSystemDirectoryEntry[];
}

/** It must be called during the event, after which the items are gone. */
export function droppedItems({ items, files }: DataTransfer): DroppedItems {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  return { files: [...files], folders: folders as FileSystemDirectoryEntry[] };
}

/** A folder, or a checkpoint's loose files. */
export function mayBeCheckpoint({ files, folders }: DroppedItems): boolean {
  return folders.length > 0 || (files.length > 1 && files.some(({ name }) => name === "config.json"));
}
