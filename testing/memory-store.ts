import { UserError } from "../lib/base/errors.ts";
import type { ByteStore } from "../lib/site/hub/byte-store.ts";

/** Stands in for a browser's store. */
export class MemoryStore implements ByteStore {
  readonly entries = new Map<string, Uint8Array>();
  /** It is full once it has taken this many more writes. */
  writesLeft = Infinity;

  async read(key: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.entries.get(key)?.slice();
  }

  async write(key: string, bytes: Uint8Array): Promise<void> {
    if (this.writesLeft-- <= 0) throw new UserError("The store is full.");
    this.entries.set(key, new Uint8Array(bytes));
  }

  async keys(prefix: string): Promise<string[]> {
    return [...this.entries.keys()].filter((key) => key.startsWith(prefix)).sort();
  }

  async remove(...prefixes: string[]): Promise<void> {
    for (const key of this.entries.keys())
      if (prefixes.some((prefix) => key.startsWith(prefix))) this.entries.delete(key);
  }
}
