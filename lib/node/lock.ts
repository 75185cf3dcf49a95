import { lock } from "proper-lockfile";

/** Lets one process at a time work on `path`, as when the shards of a study all start with an empty cache. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const retries = { retries: 7200, factor: 1, minTimeout: 500 };
  const release = await lock(path, { realpath: false, retries });
  try {
    return await work();
  } finally {
    await release();
  }
}
