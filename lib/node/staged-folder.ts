import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../base/errors.ts";
import { shortened } from "../base/format.ts";
import { parseVersioned } from "../base/parse.ts";
import { readJson, writeWhole } from "./files.ts";
import { requireUnused } from "./new-folder.ts";

const VERSION = 1;

/** The file in which each kind of resumable work records its settings. */
const RECORDS = { reproduction: "reproduction.json", experiment: "settings.json" };

const recordSchema = z.object({
  version: z.literal(VERSION),
  settings: z.record(z.string(), z.unknown()),
});

/** Takes a new folder, or one of the same settings. A setting that it lacks is added, unless it is `onlyChecked`. */
export async function claimFolder(
  folder: string,
  kind: keyof typeof RECORDS,
  settings: Record<string, unknown>,
  onlyChecked: Record<string, unknown> = {},
): Promise<void> {
  const path = join(folder, RECORDS[kind]);
  if (!existsSync(path)) requireUnused(folder);
  const earlier = existsSync(path) ? parseVersioned(recordSchema, VERSION, await readJson(path), path).settings : {};
  const changes = Object.keys(earlier).flatMap((name) => {
    const [before, now] = [earlier, { ...settings, ...onlyChecked }].map((one) => JSON.stringify(one[name]));
    return now === undefined || before === now ? [] : `${name} was ${shortened(before, 60)}, not ${shortened(now, 60)}`;
  });
  if (changes.length > 0) {
    throw new UserError(
      `${folder} holds another ${kind}: ${changes.join("; ")}. Give the earlier settings, or another folder.`,
    );
  }
  await writeWhole(path, `${JSON.stringify({ version: VERSION, settings: { ...earlier, ...settings } }, null, 2)}\n`);
}
