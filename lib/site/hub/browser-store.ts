import { messageOf, UserError } from "../../base/errors.ts";
import type { ByteStore } from "./byte-store.ts";

// IndexedDB is the one store that every browser gives a Worker, in a private window too. It gets bytes and no Blobs,
// which Safari refuses there.

const TABLE = "files";

/** Several sites may share an origin, and so its databases, locks and channels. */
export function storeName(): string {
  return `errata models ${process.env.NEXT_PUBLIC_BASE_PATH ?? ""}/`;
}

let connection: Promise<IDBDatabase> | undefined;

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(storeName());
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      // The browser or the user has cleared the site's data.
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
}

export function storeError(cause: unknown): UserError {
  const { name = "" } = (cause ?? {}) as Partial<Error>;
  if (name === "QuotaExceededError")
    return new UserError("This browser’s storage is full. Remove a model or free some disk space, and try again.", {
      cause,
    });
  const remedy = "Allow this site to store data, leave any private window, and check that the disk has room.";
  return new UserError(`This browser did not let the page use its storage (${name || messageOf(cause)}). ${remedy}`, {
    cause,
  });
}

/** Gives the last request's result once the transaction is committed, since only then is a full store reported. */
async function transact<T>(mode: IDBTransactionMode, ask: (table: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  try {
    const transaction = (await (connection ??= connect())).transaction(TABLE, mode);
    const request = ask(transaction.objectStore(TABLE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error ?? request.error);
    });
  } catch (error) {
    connection = undefined;
    throw storeError(error);
  }
}

const startingWith = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

export const browserStore: ByteStore = {
  read: (key) => transact("readonly", (table) => table.get(key)),
  async write(key, bytes) {
    // A view would be stored with all of its buffer.
    const own = bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice();
    await transact("readwrite", (table) => table.put(own, key));
  },
  keys: async (prefix) => (await transact("readonly", (table) => table.getAllKeys(startingWith(prefix)))).map(String),
  remove: (...prefixes) =>
    transact("readwrite", (table) => prefixes.map((prefix) => table.delete(startingWith(prefix))).at(-1)!),
};
