import { UserError } from "../../base/errors.ts";
import { storeError, storeName } from "./browser-store.ts";

/** Runs `work` while no other tab changes that model. `onWait` is called if one does. */
export type WithLock = <T>(id: string, work: () => Promise<T>, onWait: () => void) => Promise<T>;

const lockName = (id: string): string => storeName() + id;

/** A lock is let go when its tab or Worker ends, however that happens. */
export async function withBuildLock<T>(
  id: string,
  work: () => Promise<T>,
  onWait: () => void,
  signal?: AbortSignal,
): Promise<T> {
  if (!navigator.locks)
    throw new UserError("A browser lets a page keep a model only over https or on localhost. Open this site that way.");
  // Locks are refused where storage is.
  await navigator.locks.query().catch((error: unknown) => Promise.reject(storeError(error)));
  if (await isBeingBuilt(id)) onWait();
  return navigator.locks.request(lockName(id), { signal }, work);
}

export async function isBeingBuilt(id: string): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some(({ name }) => name === lockName(id)) ?? false;
}
