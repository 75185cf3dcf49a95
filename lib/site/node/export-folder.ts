import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { checksum } from "../../base/checksum.ts";
import { messageOf, theOption, UserError } from "../../base/errors.ts";
import { parseVersioned } from "../../base/parse.ts";
import type { OnProgress } from "../../base/progress.ts";
import { fileChecksum, fileError, readJson, writeWhole } from "../../node/files.ts";
import type { Site } from "./site.ts";

/** Lists what an export wrote, so that the next one into the folder replaces and removes those files and no others. */
const RECORD_PATH = ".errata-export.json";
const RECORD_VERSION = 2;

/** The checksum of each path. It is null where it is not known: during an export, and in version 1. */
type Written = Map<string, string | null>;

const pathSchema = z.string().regex(/^(?!\/|.*(\.\.\/|\\))/);
const recordSchema = z.union([
  z
    .object({ version: z.literal(RECORD_VERSION), files: z.record(pathSchema, z.string().nullable()) })
    .transform(({ files }): Written => new Map(Object.entries(files))),
  z.array(pathSchema).transform((paths): Written => new Map(paths.map((path) => [path, null]))),
]);

/** A folder that holds only these counts as empty. */
const UNSEEN = [".git", ".DS_Store"];

/** The files of an earlier export. A folder that holds something else is refused, unless `force` is set. */
export async function earlierExport(folder: string, force = false): Promise<Written> {
  const record = join(folder, RECORD_PATH);
  if (existsSync(record)) {
    try {
      return parseVersioned(recordSchema, RECORD_VERSION, await readJson(record), record);
    } catch (error) {
      if (force) return new Map();
      const remedy = `Without it the export's files cannot be told from yours. Choose another folder, or pass ${theOption("force")}.`;
      throw new UserError(`${messageOf(error)} ${remedy}`, { cause: error });
    }
  }
  if (!existsSync(folder)) return new Map();
  const isFolder = statSync(folder).isDirectory();
  if (isFolder && (force || readdirSync(folder).every((name) => UNSEEN.includes(name)))) return new Map();
  const otherWay = isFolder ? `, or pass ${theOption("force")} to write among its files` : "";
  throw new UserError(`${folder} is neither an empty folder nor an earlier export. Choose another${otherWay}.`);
}

/** Whether the path holds something that an export did not leave there: another file, or one that was changed since. */
async function isUsers(folder: string, path: string, earlier: Written): Promise<boolean> {
  const local = join(folder, path);
  if (!existsSync(local)) return false;
  const sha256 = earlier.get(path);
  if (sha256 === undefined || !lstatSync(local).isFile()) return true;
  return sha256 !== null && (await fileChecksum(local)) !== sha256;
}

/** Writes a site in place of any earlier export, and gives the bytes written. A file of the user's is never deleted. */
export async function replaceExport(
  folder: string,
  site: Site,
  { force, onProgress }: { force?: boolean; onProgress?: OnProgress } = {},
): Promise<number> {
  const earlier = await earlierExport(folder, force);
  const users = new Set<string>();
  for (const path of new Set([...site.keys(), ...earlier.keys()]))
    if (await isUsers(folder, path, earlier)) users.add(path);
  const inTheWay = [...users].filter((path) => site.has(path));
  if (inTheWay.length > 0 && !force) {
    const named = inTheWay.slice(0, 5).join(", ") + (inTheWay.length > 5 ? ` and ${inTheWay.length - 5} more` : "");
    throw new UserError(
      `In ${folder}, the export would replace what you added or changed since the last one: ${named}. ` +
        `Move that away, or pass ${theOption("force")}.`,
    );
  }

  const record = (files: Written): Promise<void> =>
    writeWhole(
      join(folder, RECORD_PATH),
      JSON.stringify({ version: RECORD_VERSION, files: Object.fromEntries(files) }),
    );
  const written: Written = new Map([...site.keys()].map((path) => [path, null]));
  // First, so that the next export knows these files if this one is stopped.
  await record(new Map([...earlier, ...written]));
  let bytes = 0;
  let done = 0;
  for (const [path, read] of site) {
    const content = await read();
    await writeWhole(join(folder, path), content);
    written.set(path, await checksum(content));
    bytes += content.length;
    onProgress?.({ stage: "Writing the site", done: ++done, total: site.size, unit: "items" });
  }
  for (const path of earlier.keys()) {
    if (site.has(path) || users.has(path)) continue;
    await rm(join(folder, path), { force: true }).catch((error: unknown) =>
      Promise.reject(fileError(`remove ${join(folder, path)}`, error)),
    );
  }
  await record(written);
  return bytes;
}
