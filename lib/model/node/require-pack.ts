import { theOption, UserError } from "../../base/errors.ts";
import { DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { SHIPPED_MODELS, type ShippedModel, shippedModel } from "../checkpoint/shipped-models.ts";
import { splitVariantId } from "../pack/variant.ts";
import { addPack } from "./add-pack.ts";
import { addDecoderIfPossible, openAddedCheckpoint } from "./decoder-pack.ts";
import { type DefaultPackOptions, ensureDefaultPack } from "./default-pack.ts";
import { ModelFolder } from "./model-folder.ts";
import { ensureShippedVariant, shippedVariants, variantsOf } from "./variants.ts";

/** Builds a model that comes with Errata, unless the pack is there, or the user has given its id to other weights. */
async function ensureShippedModel(
  models: ModelFolder,
  { id, repository, revision }: ShippedModel,
  { precision = "int8", onProgress }: DefaultPackOptions,
): Promise<void> {
  if (await models.isComplete(id, precision)) return;
  if (models.ids().includes(id) && (await models.anyManifest(id)).revision !== revision) return;
  await addPack(`${repository}@${revision}`, { precision, models, onProgress });
}

/** Makes sure that the pack is there, or names what is. */
export async function requirePack(models: ModelFolder, id: string, options: DefaultPackOptions = {}): Promise<void> {
  const { precision = "int8", onProgress } = options;
  if (id === DEFAULT_MODEL) return ensureDefaultPack(models, options);
  const shipped = shippedModel(id);
  if (shipped) await ensureShippedModel(models, shipped, options);
  const { model, variant } = splitVariantId(id);
  if (id !== model) {
    await requirePack(models, model, options);
    if (shippedVariants().includes(id)) return ensureShippedVariant(models, id, options);
    if (!models.ids().includes(id)) {
      const known = [model, ...variantsOf(models, model)].map((other) => splitVariantId(other).variant).join(", ");
      throw new UserError(`${model} has no variant "${variant}". It has: ${known}. Add others with errata add.`);
    }
  }
  if (!models.ids().includes(id)) {
    const known = [...new Set([DEFAULT_MODEL, ...models.ids().map((other) => splitVariantId(other).model)])].join(", ");
    const absent = SHIPPED_MODELS.map((one) => one.id).filter((one) => !models.ids().includes(one));
    const onFirstUse = absent.length > 0 ? ` These are downloaded on first use: ${absent.join(", ")}.` : "";
    throw new UserError(
      `There is no model "${id}". The models here are: ${known}.${onFirstUse} Add others with errata add.`,
    );
  }
  const precisions = models.precisions(id);
  if (!precisions.includes(precision)) {
    const remedy = `Set ${theOption("precision")} to ${precisions[0]}, or add the model again at ${precision}.`;
    throw new UserError(`${id} has no ${precision} pack. ${remedy}`);
  }
  if (id !== model) return;
  await addDecoderIfPossible(models, { id, precision, onProgress }, () =>
    openAddedCheckpoint(models, id, { offline: true }),
  );
}
