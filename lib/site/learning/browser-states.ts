import { UserError } from "../../base/errors.ts";
import { statesInScratch } from "../../probes/scratch-states.ts";
import { type MakeStateStore, statesInMemory } from "../../probes/state-store.ts";
import { scratchFolder } from "./scratch-folder.ts";

/** Only a Worker has this, so TypeScript's DOM does not declare it. */
interface SyncHandle {
  write(data: Float32Array, options: { at: number }): number;
  read(into: Float32Array, options: { at: number }): number;
  truncate(size: number): void;
}

export interface BrowserStates {
  stateStore: MakeStateStore;
  isInMemory: boolean;
  /** How many bytes it can take. */
  room(): Promise<number>;
}

/** Where a page gets no files, as on plain http or in a private window. */
const IN_MEMORY: BrowserStates = { stateStore: statesInMemory, isInMemory: true, room: async () => 500e6 };

async function openHandle(): Promise<SyncHandle> {
  const file = await (await scratchFolder(true)).getFileHandle(crypto.randomUUID(), { create: true });
  return (file as unknown as { createSyncAccessHandle(): Promise<SyncHandle> }).createSyncAccessHandle();
}

/** A file of this Worker's own, which is locked for as long as it lives. */
export async function openBrowserStates(): Promise<BrowserStates> {
  // Another tab may sweep a new file away before it is locked.
  const handle = await openHandle()
    .catch(openHandle)
    .catch(() => null);
  if (!handle) return IN_MEMORY;
  const stateStore = statesInScratch({
    write(data, at) {
      let cause: unknown;
      try {
        if (handle.write(data, { at }) === data.byteLength) return;
      } catch (error) {
        cause = error;
      }
      throw new UserError("This browser’s storage is full. Remove a model, or train on fewer sentences.", { cause });
    },
    read(into, at) {
      if (handle.read(into, { at }) !== into.byteLength)
        throw new UserError("The browser cleared the words’ states while they were in use. Start again.");
    },
    clear: () => handle.truncate(0),
  });
  async function room(): Promise<number> {
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    return quota - usage;
  }
  return { stateStore, isInMemory: false, room };
}
