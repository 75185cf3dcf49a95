const FOLDER = "errata-word-states";

/** Where words' states wait while probes are trained. Throws in a browser that gives the page no files. */
export async function scratchFolder(create: boolean): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create });
}

/** Gives how many files stay, since the browser locks one that is in use. */
async function removeUnused(): Promise<number> {
  const folder = await scratchFolder(false).catch(() => null);
  if (!folder) return 0;
  const names: string[] = [];
  for await (const name of (folder as unknown as { keys(): AsyncIterable<string> }).keys()) names.push(name);
  const outcomes = await Promise.allSettled(names.map((name) => folder.removeEntry(name)));
  return outcomes.filter(({ status }) => status === "rejected").length;
}

/** A browser lets a busy Worker run on for a few seconds after it was ended, and its file is locked until then. */
const SWEEPS = { times: 12, everyMs: 500 };

/** Removes the states of stopped and crashed runs. Never fails: the next visit tries again. */
export async function sweepScratch(): Promise<void> {
  for (let sweep = 0; sweep < SWEEPS.times && (await removeUnused().catch(() => 0)) > 0; sweep++)
    await new Promise((resolve) => setTimeout(resolve, SWEEPS.everyMs));
}
