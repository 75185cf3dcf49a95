import { existsSync } from "node:fs";
import { ifPossible, theOption, UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { BuildOptions } from "../build/build.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { openCheckpoint } from "../checkpoint/node/checkpoint-folder.ts";
import { downloadFolder } from "../checkpoint/node/hub.ts";
import { folderOf, openSource } from "./checkpoint-source.ts";
import type { ModelFolder } from "./model-folder.ts";
import { nodeRuntime } from "./runtime.ts";

// A pack can lack its decoder: an earlier release may have built none, and its files can be lost or damaged.

type Build = Pick<BuildOptions, "id" | "precision" | "onProgress">;

/** The checkpoint that a model was added from: its folder, its download, or else the hub. */
export async function openAddedCheckpoint(
  models: ModelFolder,
  id: string,
  { offline = false, onProgress }: { offline?: boolean; onProgress?: OnProgress },
): Promise<Checkpoint> {
  const { checkpoint: name, revision } = await models.anyManifest(id);
  const folder = await folderOf(models, id);
  if (!folder && offline) return openCheckpoint(downloadFolder({ repository: name, revision }), name, revision);
  const source =
    (!folder || existsSync(folder)) && (await openSource({ name, folder, reference: revision }, onProgress));
  if (source && source.revision === revision) return source.open();
  throw new UserError(
    `${id} has no decoder yet, and ${folder ?? name}, which it was added from, has changed or is gone. ` +
      `Add a copy of it, with ${theOption("id")} set to ${id}.`,
  );
}

/** Builds a pack's decoder unless it is there. Only then is the checkpoint opened. */
export async function ensureDecoder(models: ModelFolder, build: Build, open: () => Promise<Checkpoint>): Promise<void> {
  if (await models.isDecoderComplete(build.id, build.precision)) return;
  if ((await models.manifest(build.id, build.precision)).kind !== "translate") return;
  await models.addDecoder(await open(), { ...build, runtime: await nodeRuntime() });
}

/** For a command that works without a decoder. What stands in the way is told when a translation is asked for. */
export function addDecoderIfPossible(
  models: ModelFolder,
  build: Build,
  open: () => Promise<Checkpoint>,
): Promise<void> {
  return ifPossible(() => ensureDecoder(models, build, open));
}
