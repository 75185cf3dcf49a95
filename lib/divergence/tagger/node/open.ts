import { ModelFolder } from "../../../model/node/model-folder.ts";
import { nodeRuntime } from "../../../model/node/runtime.ts";
import type { Judge } from "../../judge.ts";
import { DEFAULT_ENCODER } from "../default-encoder.ts";
import { loadPairEncoder } from "../pair-encoder.ts";
import { similarityJudge } from "../similarity.ts";
import { type DivergenceTagger, loadTagger } from "../tagger.ts";
import { type EncoderPackOptions, ensureEncoderPack, ensureTaggerPack, SHIPPED_TAGGER } from "./packs.ts";

export interface DivergenceOptions extends EncoderPackOptions {
  /** The folder of a trained tagger. If left out, the one that comes with Errata. */
  tagger?: string;
  /** For similarity: a BERT or an XLM-R, as a hub id or a folder. If left out, the multilingual MiniLM. */
  encoder?: string;
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
}

/** Its encoder is downloaded, and its pack built, on first use. */
export async function openDivergenceTagger(options: DivergenceOptions = {}): Promise<DivergenceTagger> {
  const { tagger = SHIPPED_TAGGER, models = new ModelFolder() } = options;
  return loadTagger(await ensureTaggerPack(models, tagger, options), models.read, await nodeRuntime());
}

export async function openSimilarity(options: DivergenceOptions = {}): Promise<Judge<{ score: number }>> {
  const { encoder = DEFAULT_ENCODER.repository, models = new ModelFolder() } = options;
  const manifest = await ensureEncoderPack(models, encoder, options);
  return similarityJudge(await loadPairEncoder(manifest, models.read, await nodeRuntime()));
}
