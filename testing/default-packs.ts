import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { PRECISIONS } from "../lib/model/pack/manifest.ts";

/** Runs once before the tests, which use the real model. */
export default async function buildDefaultPacks(): Promise<void> {
  for (const precision of PRECISIONS) await ensureDefaultPack(new ModelFolder(), { precision });
}
