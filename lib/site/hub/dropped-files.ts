export interface DroppedFolder {
  /** Those at the folder's top level. */
  files: File[];
  /** Some models tell their languages only by it. If left out, the folder that the files were picked from. */
  name?: string;
}

/** A picked folder also gives the files of the folders in it, which belong to other checkpoints. */
export function topLevelOf({ files, name }: DroppedFolder): Required<DroppedFolder> {
  const pathOf = (file: File): string[] => (file.webkitRelativePath || file.name).split("/");
  const picked = files.map(pathOf).find(({ length }) => length > 1)?.[0];
  return { files: files.filter((file) => pathOf(file).length <= 2), name: name || picked || "model" };
}
