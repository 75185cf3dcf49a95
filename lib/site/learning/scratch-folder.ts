const FOLDER = "errata-word-states";

/** Where words' states wait while probes are trained. Throws in a browser that gives the page no files. */
export async function scratchFolder(create: boolean): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create });
}

/** Removes the states of stopped and crashed runs, and gives how many files stay. The browser locks one that is in use. */
export async function sweepScratch(): Promise<number> {
  const folder = await scratchFolder(false).catch(() => null);
  if (!folder) return 0;
  const names: string[] = [];
  for await (const name of (folder as unknown as { keys(): AsyncIterable<string> }).keys()) names.push(name);
  const outcomes = await Promise.allSettled(names.map((name) => folder.removeEntry(name)));
  return outcomes.filter(({ status }) => status === "rejected").length;
}
