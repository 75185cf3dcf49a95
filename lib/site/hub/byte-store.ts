/** Bytes by a key that reads like a path. */
export interface ByteStore {
  /** Gives a buffer of the caller's own. */
  read(key: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
  /** Those that start with `prefix`, in order. */
  keys(prefix: string): Promise<string[]>;
  /** Removes all that start with any of these, at once. */
  remove(...prefixes: string[]): Promise<void>;
}

export function writeJson(store: ByteStore, key: string, json: unknown): Promise<void> {
  return store.write(key, new TextEncoder().encode(JSON.stringify(json)));
}
