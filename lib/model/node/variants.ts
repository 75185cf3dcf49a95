import { existsSync, readdirSync } from "node:fs";
import { UserError } from "../../base/errors.ts";
import { packagePath } from "../../node/home.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { splitVariantId, variantId } from "../pack/variant.ts";
import { chooseTask } from "../task.ts";
import { folderOf } from "./checkpoint-source.ts";
import { openAddedCheckpoint } from "./decoder-pack.ts";
import { type DefaultPackOptions, openDefaultCheckpoint } from "./default-pack.ts";
import type { ModelFolder } from "./model-folder.ts";
import { nodeRuntime } from "./runtime.ts";
import { openVariantFolder, variantCheckpoint, type VariantFolder, variantRevision } from "./variant-folder.ts";

const SHIPPED_FOLDER = packagePath("public", "adapters", DEFAULT_MODEL);

/** The ids of the default model's variants that come with Errata. Each is built from its adapter on first use. */
export function shippedVariants(): string[] {
  const names = existsSync(SHIPPED_FOLDER) ? readdirSync(SHIPPED_FOLDER) : [];
  return names.sort().map((name) => variantId(DEFAULT_MODEL, name));
}

/** The ids of a model's variants, with those that are built on first use. */
export function variantsOf(models: ModelFolder, model: string): string[] {
  const ids = new Set([...shippedVariants(), ...models.ids()]);
  return [...ids].filter((id) => id !== model && splitVariantId(id).model === model);
}

/** The folder that a variant was added from, as it was then. */
export async function folderOfVariant(models: ModelFolder, id: string): Promise<VariantFolder> {
  const { model, variant } = splitVariantId(id);
  if (shippedVariants().includes(id)) return openVariantFolder(`${SHIPPED_FOLDER}/${variant}`);
  const path = await folderOf(models, id);
  const [own, base] = await Promise.all([id, model].map((one) => models.anyManifest(one)));
  const folder = path && existsSync(path) ? await openVariantFolder(path) : undefined;
  if (folder && (await variantRevision(folder, base.revision)) === own.revision) return folder;
  throw new UserError(`${path}, which ${id} was added from, has changed or is gone. Remove ${id} and add it again.`);
}

/** The checkpoint of any model or variant that is here. */
export async function openModelCheckpoint(
  models: ModelFolder,
  id: string,
  options: DefaultPackOptions,
): Promise<Checkpoint> {
  const { model } = splitVariantId(id);
  const base = await (model === DEFAULT_MODEL
    ? openDefaultCheckpoint(options)
    : openAddedCheckpoint(models, model, options));
  return id === model ? base : variantCheckpoint(await folderOfVariant(models, id), base);
}

/** Builds a variant's pack and decoder, with its base's languages. */
export async function buildVariant(
  models: ModelFolder,
  id: string,
  checkpoint: Checkpoint,
  { precision = "int8", onProgress }: DefaultPackOptions,
): Promise<void> {
  const { model } = splitVariantId(id);
  const languages = chooseTask(await models.anyManifest(model), {});
  await models.add(checkpoint, {
    id,
    precision,
    languages,
    isProven: shippedVariants().includes(id),
    runtime: await nodeRuntime(),
    onProgress,
  });
}

/** False too if an earlier release built it from another adapter, or in an older format than its base now has. */
export async function isShippedVariantBuilt(
  models: ModelFolder,
  id: string,
  { precision = "int8" }: DefaultPackOptions = {},
): Promise<boolean> {
  if (!(await models.isComplete(id, precision)) || !(await models.isDecoderComplete(id, precision))) return false;
  const revision = await variantRevision(await folderOfVariant(models, id), DEFAULT_CHECKPOINT.revision);
  const [own, base] = await Promise.all([id, DEFAULT_MODEL].map((one) => models.manifest(one, precision)));
  return own.revision === revision && (precision === "fp32" || own.version >= base.version);
}

/** The default model's own pack must be there. */
export async function ensureShippedVariant(
  models: ModelFolder,
  id: string,
  options: DefaultPackOptions,
): Promise<void> {
  if (await isShippedVariantBuilt(models, id, options)) return;
  await buildVariant(models, id, await openModelCheckpoint(models, id, options), options);
}
