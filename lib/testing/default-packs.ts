import { ensureDefaultPack } from "../node/default-pack.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { PRECISIONS } from "../pack/manifest.ts";

/** Runs once before the tests, which use the real model. */
export default async function buildDefaultPacks(): Promise<void> {
  for (const precision of PRECISIONS) await ensureDefaultPack(new ModelFolder(), { precision });
}
