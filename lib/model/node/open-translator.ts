import { UserError } from "../../base/errors.ts";
import type { ModelAtTask } from "../model.ts";
import { checkTranslates } from "../task.ts";
import { loadDecoder } from "../translate/load.ts";
import { Translator } from "../translate/translator.ts";
import { ensureDecoder } from "./decoder-pack.ts";
import type { DefaultPackOptions } from "./default-pack.ts";
import { ModelFolder } from "./model-folder.ts";
import { openModelCheckpoint } from "./variants.ts";

/** Loads the decoder of a model that is open, building it first if need be. `options` are those that opened it. */
export async function openTranslator(
  setup: ModelAtTask,
  options: Omit<DefaultPackOptions, "precision"> & { models?: ModelFolder } = {},
): Promise<Translator> {
  const { models = new ModelFolder(), onProgress } = options;
  const { id, precision, checkpoint } = setup.model.manifest;
  checkTranslates(setup.model.manifest);
  await ensureDecoder(models, { id, precision, onProgress }, () => openModelCheckpoint(models, id, options));
  if (!(await models.isDecoderComplete(id, precision))) {
    throw new UserError(`${id} cannot translate: ${checkpoint} holds only an encoder. Add a copy of the whole model.`);
  }
  const manifest = await models.decoderManifest(id, precision);
  return new Translator(setup, await loadDecoder(manifest, models.read, setup.model.encoder.runtime));
}
