import type { ByteStore } from "./byte-store.ts";

/** Reads through to a store, and holds back what is written until `commit`. So a look at a model leaves nothing behind. */
export class DraftStore implements ByteStore {
  private drafts: Map<string, Uint8Array> | null = new Map();

  constructor(private readonly store: ByteStore) {}

  async read(key: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return this.drafts?.get(key)?.slice() ?? this.store.read(key);
  }

  async write(key: string, bytes: Uint8Array): Promise<void> {
    if (this.drafts) this.drafts.set(key, bytes.slice());
    else await this.store.write(key, bytes);
  }

  async keys(prefix: string): Promise<string[]> {
    const drafted = [...(this.drafts?.keys() ?? [])].filter((key) => key.startsWith(prefix));
    return [...new Set([...(await this.store.keys(prefix)), ...drafted])].sort();
  }

  async remove(...prefixes: string[]): Promise<void> {
    for (const key of this.drafts?.keys() ?? [])
      if (prefixes.some((prefix) => key.startsWith(prefix))) this.drafts!.delete(key);
    await this.store.remove(...prefixes);
  }

  /** Stores what was held back below `prefix`, and drops the rest. Later writes go straight to the store. */
  async commit(prefix: string): Promise<void> {
    for (const [key, bytes] of this.drafts ?? []) if (key.startsWith(prefix)) await this.store.write(key, bytes);
    this.drafts = null;
  }
}
