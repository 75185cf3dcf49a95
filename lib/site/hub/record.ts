import { z } from "zod";
import { parseJson, parseVersioned } from "../../base/parse.ts";
import { modelSchema } from "../../model/pack/catalog.ts";
import { filePath, LEARNED_KINDS, learnedFolder, packFolder } from "../../model/pack/layout.ts";
import type { PackFile } from "../../model/pack/manifest.ts";
import { type ByteStore, writeJson } from "./byte-store.ts";

// What a browser holds of a model:
//   models/ID.json                      its record, which alone says whether it is ready
//   packs/ID/int8.json, int8.decoder.json, files/SHA256.bin
//   downloads/ID/FILE, FILE/START-END   small files and pieces of the weights, until nothing more is to be built

export const RECORD_VERSION = 1;
export const HELD_PRECISION = "int8";

const RECORDS = "models/";

const hubFileSchema = z.object({
  bytes: z.int().nonnegative(),
  sha256: z.string().optional(),
  gitId: z.string().optional(),
});

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  id: z.string(),
  /** The repository, or the folder's name. */
  checkpoint: z.string(),
  revision: z.string(),
  /** Absent for a folder's model. */
  hub: z
    .object({
      files: z.record(z.string(), hubFileSchema),
      licence: z.string().optional(),
      bytes: z.int(),
      encoderBytes: z.int(),
    })
    .optional(),
  /** Absent until the pack is whole and checked. */
  pack: modelSchema
    .pick({ kind: true, layers: true, heads: true, sources: true, targets: true })
    .extend({ bytes: z.int(), decoder: z.enum(["none", "wanting", "held"]) })
    .optional(),
});

export type HeldRecord = z.infer<typeof recordSchema>;

const recordKey = (id: string): string => `${RECORDS}${id}.json`;
export const packPrefix = (id: string): string => `${packFolder(id)}/`;
export const downloadPrefix = (id: string): string => `downloads/${id}/`;
export const fileKey = (id: string, file: PackFile): string => packPrefix(id) + filePath(file);

export async function readRecord(store: ByteStore, id: string): Promise<HeldRecord | undefined> {
  const [bytes, what] = [await store.read(recordKey(id)), `This browser’s record of ${id}`];
  return bytes && parseVersioned(recordSchema, RECORD_VERSION, parseJson(bytes, what), what);
}

export function writeRecord(store: ByteStore, record: HeldRecord): Promise<void> {
  return writeJson(store, recordKey(record.id), record);
}

export async function recordedIds(store: ByteStore): Promise<string[]> {
  return (await store.keys(RECORDS)).map((key) => key.slice(RECORDS.length, -".json".length));
}

/** What was learned of it stays, unless `withLearned`. */
export function removeRecorded(store: ByteStore, id: string, { withLearned = false } = {}): Promise<void> {
  const learned = withLearned ? LEARNED_KINDS.map((kind) => `${learnedFolder(kind, id)}/`) : [];
  return store.remove(recordKey(id), packPrefix(id), downloadPrefix(id), ...learned);
}
