import { basename, dirname, resolve } from "node:path";
import { theOption, UserError } from "../../base/errors.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { type Manifest, nameSchema } from "../pack/manifest.ts";
import { BASE_VARIANT, splitVariantId, variantId } from "../pack/variant.ts";
import { recordingFolder } from "./checkpoint-source.ts";
import { ensureDecoder } from "./decoder-pack.ts";
import type { DefaultPackOptions } from "./default-pack.ts";
import { ModelFolder } from "./model-folder.ts";
import { requirePack } from "./require-pack.ts";
import { bareName, openVariantFolder, variantCheckpoint, type VariantFolder } from "./variant-folder.ts";
import { buildVariant, openModelCheckpoint, shippedVariants, variantsOf } from "./variants.ts";

export interface VariantOptions extends DefaultPackOptions {
  /** The id of the model that it was made from. If left out, the one that the folder names. */
  base?: string;
  /** Its name. If left out, the folder's. */
  variant?: string;
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
}

async function findBase(models: ModelFolder, { name, record, adapter }: VariantFolder): Promise<string> {
  const wanted = record?.base.name ?? adapter?.base;
  if (!wanted)
    throw new UserError(`${name} does not say which model it was made from. Name that with ${theOption("base")}.`);
  const found = new Set<string>();
  // A run that started from one of our downloads knows it by its folder, which is named after the revision.
  const isWanted = (name: string, revision: string): boolean => [bareName(name), revision].includes(bareName(wanted));
  if (isWanted(DEFAULT_CHECKPOINT.repository, DEFAULT_CHECKPOINT.revision)) found.add(DEFAULT_MODEL);
  for (const id of models.ids().filter((one) => splitVariantId(one).model === one)) {
    const { checkpoint, revision } = await models.anyManifest(id);
    if (isWanted(checkpoint, revision)) found.add(id);
  }
  if (found.size === 1) return [...found][0];
  const remedy =
    found.size > 1 ? `Choose one of ${[...found].join(", ")}` : "Add that first, or name a model that is here";
  throw new UserError(`${name} was made from ${wanted}. ${remedy} with ${theOption("base")}.`);
}

function nameOf(folder: string, given?: string): string {
  // A run keeps its model in `best`, which says nothing.
  const name = given ?? basename(basename(folder) === "best" ? dirname(folder) : folder);
  if (nameSchema.safeParse(name).success && name.toLowerCase() !== BASE_VARIANT) return name;
  throw new UserError(
    `"${name}" cannot name a variant. Give other letters, digits, dots and dashes with ${theOption("variant")}.`,
  );
}

/** Builds the pack of a fine-tuned checkpoint or a LoRA adapter as a variant of its base, unless it is there. */
export async function addVariant(path: string, options: VariantOptions = {}): Promise<Manifest> {
  const { precision = "int8", models = new ModelFolder(), onProgress } = options;
  const folder = await openVariantFolder(resolve(path));
  const base = options.base ?? (await findBase(models, folder));
  if (splitVariantId(base).model !== base) throw new UserError(`${base} is a variant itself, so it cannot be a base.`);
  const id = variantId(base, nameOf(resolve(path), options.variant));
  await requirePack(models, base, { ...options, precision });
  const checkpoint = await variantCheckpoint(folder, await openModelCheckpoint(models, base, options));

  // Case is ignored, as some file systems do.
  const owner = variantsOf(models, base).find((other) => other.toLowerCase() === id.toLowerCase());
  if (owner && shippedVariants().includes(owner)) {
    throw new UserError(`The variant ${owner} comes with Errata. Choose another name with ${theOption("variant")}.`);
  }
  if (owner && (owner !== id || (await models.anyManifest(id)).revision !== checkpoint.revision)) {
    throw new UserError(
      `${owner} is taken by other weights. Choose another name with ${theOption("variant")}, or first run: errata models remove ${owner}`,
    );
  }
  await recordingFolder(models, id, folder.path, async () =>
    (await models.isCurrent(id, precision))
      ? ensureDecoder(models, { id, precision, onProgress }, async () => checkpoint)
      : buildVariant(models, id, checkpoint, options),
  );
  return models.manifest(id, precision);
}
