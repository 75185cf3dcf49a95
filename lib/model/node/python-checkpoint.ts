import { existsSync } from "node:fs";
import { copyFile, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { theOption, UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { writeNewFolder } from "../../node/new-folder.ts";
import { DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { findWeights, SMALL_FILE } from "../checkpoint/folder.ts";
import { diskFolder, openCheckpoint } from "../checkpoint/node/checkpoint-folder.ts";
import { downloadFolder } from "../checkpoint/node/hub.ts";
import { writeSafetensors } from "../checkpoint/node/safetensors.ts";
import { isLegacyTorchFile } from "../checkpoint/torch-file.ts";
import type { Manifest } from "../pack/manifest.ts";
import type { NamedTask, Task } from "../task.ts";
import { folderOf, openSource } from "./checkpoint-source.ts";
import { openDefaultCheckpoint } from "./default-pack.ts";
import type { ModelFolder } from "./model-folder.ts";

// A model of ours, as transformers wants it.

/** The checkpoint's own names for the two languages. */
export function ownLanguages({ framing }: Manifest, { source, target }: Task): NamedTask {
  return { source: framing.tags[source] ?? source, target: framing.tags[target] ?? target };
}

/** Where the checkpoint of a model that is here lies. It is downloaded if need be, unless the user has a copy. */
export async function checkpointFolder(
  manifest: Manifest,
  models: ModelFolder,
  onProgress?: OnProgress,
  defaultCopy: string | undefined = process.env.ERRATA_CHECKPOINT,
): Promise<string> {
  const { id, checkpoint: name, revision } = manifest;
  if (id === DEFAULT_MODEL && defaultCopy)
    return openDefaultCheckpoint({ checkpoint: defaultCopy }).then(() => defaultCopy);
  const folder = await folderOf(models, id);
  const download = downloadFolder({ repository: name, revision });
  if (!folder && (await openCheckpoint(download, name, revision).catch(() => null))) return download;
  if (folder && !existsSync(folder))
    throw new UserError(`${folder} is gone. Give its new place with ${theOption("checkpoint")}.`);
  const source = await openSource({ name, folder, reference: revision }, onProgress);
  if (source.revision !== revision) {
    throw new UserError(`${folder} has changed since ${id} was added. Remove the model and add it again.`);
  }
  await source.open();
  return source.folder;
}

/** Writes a checkpoint again to a new folder, with its weights as fp32 safetensors. */
export async function copyAsSafetensors(folder: string, copy: string): Promise<void> {
  const { tensors } = await openCheckpoint(folder, folder, "");
  const names = (await readdir(folder)).filter((name) => SMALL_FILE.test(name) && !name.endsWith(".index.json"));
  await writeNewFolder(copy, async (draft) => {
    for (const name of names) await copyFile(join(folder, name), join(draft, name));
    await writeSafetensors(join(draft, "model.safetensors"), tensors);
  });
}

/** PyTorch loads its legacy format only by running the file's code, so it is handed a safetensors copy of that. */
export async function withLoadable<T>(folder: string, work: (folder: string) => Promise<T>): Promise<T> {
  // A damaged checkpoint is refused in our words, not in PyTorch's.
  await openCheckpoint(folder, folder, "");
  const saved = diskFolder(folder, folder);
  const { files } = await findWeights(saved);
  if (!(await isLegacyTorchFile(await saved.open(files[0])))) return work(folder);
  const scratch = await mkdtemp(join(tmpdir(), "errata-checkpoint-"));
  // A resumed training run knows its base by this name.
  const copy = join(scratch, basename(folder));
  try {
    await copyAsSafetensors(folder, copy);
    return await work(copy);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
