import { messageOf } from "../../base/errors.ts";
import type { DefaultPackOptions } from "./default-pack.ts";
import type { ModelFolder } from "./model-folder.ts";
import { ensureShippedVariant, isShippedVariantBuilt, shippedVariants } from "./variants.ts";

export async function missingVariants(models: ModelFolder): Promise<Set<string>> {
  const missing = new Set<string>();
  for (const id of shippedVariants()) if (!(await isShippedVariantBuilt(models, id))) missing.add(id);
  return missing;
}

/** Takes each from `missing` as it is done. The dashboard works without them, so a failure is only told. */
export async function buildMissingVariants(
  models: ModelFolder,
  missing: Set<string>,
  options: Pick<DefaultPackOptions, "checkpoint">,
): Promise<void> {
  try {
    for (const id of missing) {
      await ensureShippedVariant(models, id, options);
      missing.delete(id);
    }
  } catch (error) {
    console.error(`The fine-tuned variants could not be built. ${messageOf(error)}`);
    missing.clear();
  }
}
