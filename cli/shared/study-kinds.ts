import { isDeepStrictEqual } from "node:util";
import { readJson } from "../../lib/node/files.ts";
import { readShards } from "../../lib/study/node/shard-file.ts";
import { parseStudy, type Study } from "../../lib/study/study-file.ts";
import { isVacant, type OutputKind, startOf, startsVersioned } from "./outputs.ts";

/** The study or shard that a file holds, if it holds one. */
export async function studyAt(path: string): Promise<Study | null> {
  try {
    if (path.endsWith(".json.gz") && !startsVersioned(await startOf(path))) return parseStudy(await readJson(path));
    if (startsVersioned(await startOf(path))) for await (const { json } of readShards([path])) return parseStudy(json);
  } catch {
    // It is missing, or something else.
  }
  return null;
}

export const STUDY: OutputKind = {
  name: "a whole study",
  recognises: async (_, path) => (await studyAt(path))?.settings.shard === null,
};

export const SHARD: OutputKind = {
  name: "a shard of a study",
  recognises: async (_, path) => Boolean((await studyAt(path))?.settings.shard),
};

/** Whether a partial study can take a file's place with no finished work lost. */
export async function partialMayReplace(path: string, study: Study): Promise<boolean> {
  if (await isVacant(path)) return true;
  const earlier = await studyAt(path);
  if (!earlier || (earlier.causal && !earlier.causal.partial)) return false;
  return earlier.partial || isDeepStrictEqual({ ...earlier, causal: null }, { ...study, causal: null });
}
