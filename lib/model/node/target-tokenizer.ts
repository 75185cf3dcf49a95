import { splitVariantId } from "../pack/variant.ts";
import { loadTokenizer } from "../tokenizer/load.ts";
import type { Tokenizer } from "../tokenizer/tokenizer.ts";
import type { Translator } from "../translate/translator.ts";
import type { DefaultPackOptions } from "./default-pack.ts";
import { ModelFolder } from "./model-folder.ts";
import { openModelCheckpoint } from "./variants.ts";

const MARIAN_TARGET_FILE = "target.spm";

/** Marian alone splits its targets with a model of their own. A pack has no use for that, so it is in the checkpoint. */
export async function openTargetTokenizer(
  { setup, decoder }: Translator,
  options: Omit<DefaultPackOptions, "precision"> & { models?: ModelFolder } = {},
): Promise<Tokenizer> {
  const { models = new ModelFolder() } = options;
  const { tokenizer, startsWithTag } = decoder.manifest;
  const vocabulary = tokenizer.vocabulary && (await models.read(tokenizer.vocabulary));
  const isMarian = tokenizer.kind === "sentencePiece" && vocabulary && !startsWithTag;
  const files = isMarian && (await openModelCheckpoint(models, splitVariantId(setup.model.manifest.id).model, options));
  const hasOwn = files && files.hasFile(MARIAN_TARGET_FILE);
  const file = await (hasOwn ? files.readFile(MARIAN_TARGET_FILE) : models.read(tokenizer));
  return loadTokenizer({ ...tokenizer, file, vocabulary });
}
