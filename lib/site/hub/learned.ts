import { z } from "zod";
import { parseWith } from "../../base/parse.ts";
import { explorerPath, HELD_MOUNT, learnedFolder, type LearnedKind, learnedPath } from "../../model/pack/layout.ts";
import { nameSchema } from "../../model/pack/manifest.ts";
import type { NamedTask } from "../../model/task.ts";
import { browserStore } from "./browser-store.ts";
import { type ByteStore, writeJson } from "./byte-store.ts";
import { announceHeldChange } from "./changes.ts";
import { learnedPrefix } from "./held.ts";

const revised = z.object({ revision: z.string() });
/** Probes and statistics name their revision, and a study its model's. */
const revisionSchema = z.union([revised, z.object({ model: revised }).transform(({ model }) => model)]);

const fileOf = (kind: LearnedKind, id: string, task: NamedTask, name: string): string =>
  learnedPath(kind, id, task, name).split("/").at(-1)!;

async function keysOf(store: ByteStore, prefix: string, file: string): Promise<string[]> {
  const files = [file, explorerPath(file)];
  return (await store.keys(prefix)).filter((key) => files.includes(key.split("/").at(-1)!));
}

/** Whether this browser keeps it, and so can forget it. */
export function isKeptHere({ path }: { path: string }): boolean {
  return path.startsWith(HELD_MOUNT);
}

/**
 * Keeps probes, a study or word statistics for any model, and gives the path that the catalog then lists. The path is
 * new each time, since readers remember a file by it. `rows` is a study's file for the explorer.
 */
export async function keepLearned(
  kind: LearnedKind,
  id: string,
  task: NamedTask,
  name: string,
  json: unknown,
  { rows, store = browserStore }: { rows?: Blob; store?: ByteStore } = {},
): Promise<string> {
  const { revision } = parseWith(revisionSchema, json, `The ${kind} of ${id}`);
  const prefix = learnedPrefix(kind, { id, revision });
  const file = fileOf(kind, id, task, parseWith(nameSchema, name, `The name of the ${kind}`));
  const older = await keysOf(store, prefix, file);
  const stamps = older.map((key) => Number(key.split("/").at(-2)) + 1);
  const key = `${prefix}${Math.max(Date.now(), ...stamps)}/${file}`;
  await writeJson(store, key, json);
  try {
    if (older.length > 0) await store.remove(...older);
    if (rows) await store.write(explorerPath(key), new Uint8Array(await rows.arrayBuffer()));
  } finally {
    await announceHeldChange();
  }
  return HELD_MOUNT + key;
}

export async function forgetLearned(
  kind: LearnedKind,
  id: string,
  task: NamedTask,
  name: string,
  { store = browserStore }: { store?: ByteStore } = {},
): Promise<void> {
  const keys = await keysOf(store, `${learnedFolder(kind, id)}/`, fileOf(kind, id, task, name));
  if (keys.length > 0) await store.remove(...keys);
  await announceHeldChange();
}
