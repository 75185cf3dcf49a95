import { rm } from "node:fs/promises";
import { UserError } from "../../base/errors.ts";
import { downloadFolder } from "../checkpoint/node/hub.ts";
import type { Manifest } from "../pack/manifest.ts";
import { folderOf } from "./checkpoint-source.ts";
import { ModelFolder } from "./model-folder.ts";
import { shippedVariants, variantsOf } from "./variants.ts";

/** Where a hub model was downloaded to. A damaged manifest tells nothing, and must not stop a removal. */
async function downloadOf(models: ModelFolder, id: string): Promise<string | undefined> {
  const manifest: Manifest | null = await models.anyManifest(id).catch(() => null);
  if (!manifest || (await folderOf(models, id)) || !/^[0-9a-f]{40}$/.test(manifest.revision)) return undefined;
  if (!/^(\w[\w.-]*\/)?\w[\w.-]*$/.test(manifest.checkpoint)) return undefined;
  return downloadFolder({ repository: manifest.checkpoint, revision: manifest.revision });
}

/** Removes a model, with its download unless another model came from it. A folder that it was added from stays. */
export async function removeModel(id: string, models: ModelFolder = new ModelFolder()): Promise<void> {
  const ids = models.ids();
  if (!ids.includes(id))
    throw new UserError(`There is no model "${id}". The models here are: ${ids.join(", ") || "none"}.`);
  const variants = variantsOf(models, id);
  const added = variants.filter((variant) => !shippedVariants().includes(variant));
  if (added.length > 0) throw new UserError(`${id} is the base of ${added.join(", ")}. Remove its variants first.`);
  const download = await downloadOf(models, id);
  for (const removed of [...variants, id]) await models.remove(removed);
  const stillUsed = await Promise.all(models.ids().map((other) => downloadOf(models, other)));
  if (download && !stillUsed.includes(download)) await rm(download, { recursive: true, force: true });
}
