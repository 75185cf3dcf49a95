import { join } from "node:path";
import { lock } from "proper-lockfile";
import { UserError } from "../base/errors.ts";
import { fileError } from "./files.ts";

/** A model can keep the thread, and so the lock's heartbeat, waiting for a long time. */
const STALE_MINUTES = 2;

/** The library unlocks at an exit too. */
async function holding<T>(release: () => Promise<void>, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Lets one process at a time work on `path`, as when the shards of a study all start with an empty cache. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const retries = { retries: 7200, factor: 1, minTimeout: 500 };
  const lockfilePath = `${path}.lock`;
  return holding(await lock(path, { lockfilePath, realpath: false, retries }), work);
}

/** Refuses a folder that another process is working in. */
export async function withSoleUse<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const lockfilePath = join(folder, "running.lock");
  const options = { lockfilePath, stale: STALE_MINUTES * 60_000, update: 5000 };
  const release = await lock(folder, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ELOCKED") throw fileError(`lock ${folder}`, error);
    const remedy = `If it was killed, wait ${STALE_MINUTES} minutes or remove the folder ${lockfilePath}.`;
    throw new UserError(`Another command is still working in ${folder}. ${remedy}`);
  });
  return holding(release, work);
}
