import { checksum } from "../../base/checksum.ts";
import { UserError } from "../../base/errors.ts";
import type { FileStore } from "../../model/build/writer.ts";
import type { ByteStore } from "./byte-store.ts";
import { fileKey, readRecord, writeRecord } from "./record.ts";

/** The files of one held model. If one is lost or damaged, the model counts as unfinished from then on. */
export function heldPack(store: ByteStore, id: string, onLoss?: () => unknown): FileStore {
  return {
    write: (file, bytes) => store.write(fileKey(id, file), bytes),
    async read(file) {
      const bytes = await store.read(fileKey(id, file));
      if (bytes && (await checksum(bytes)) === file.sha256) return bytes;
      const record = await readRecord(store, id);
      if (record?.pack) await writeRecord(store, { ...record, pack: undefined });
      await onLoss?.();
      throw new UserError(`This browser has lost part of ${id}, perhaps to make room. Add the model again.`);
    },
  };
}
