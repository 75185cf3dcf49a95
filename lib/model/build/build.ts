import type { OnProgress } from "../../base/progress.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { Encoder } from "../engine/encoder.ts";
import type { Runtime } from "../engine/runtime.ts";
import { recordSelfCheck } from "../engine/self-check.ts";
import { type EncoderParts, type Manifest, PACK_VERSION, type Precision } from "../pack/manifest.ts";
import type { NamedTask } from "../task.ts";
import type { EncoderBlueprint, TextBlueprint } from "./families/family.ts";
import { blueprintOf } from "./families/index.ts";
import { type FileStore, PackWriter, tableFileCount } from "./writer.ts";

export interface BuildOptions {
  id: string;
  precision: Precision;
  /** The target becomes the pack's default. Both also name the languages of a checkpoint that does not. */
  languages?: Partial<NamedTask>;
  store: FileStore;
  /** Computes the self-check's expected output. */
  runtime: Runtime;
  onProgress?: OnProgress;
}

/** Writes an encoder and its tokenizer to the store, one file at a time. */
export async function writeEncoder(
  blueprint: EncoderBlueprint & Pick<TextBlueprint, "tokenizer">,
  { precision, store, runtime, onProgress }: Omit<BuildOptions, "id" | "languages">,
): Promise<EncoderParts> {
  const { kind, fairseqIds, file: tokenizerFile, vocabulary: pieceIds } = blueprint.tokenizer;
  const total = (pieceIds ? 3 : 2) + blueprint.layers.length + tableFileCount(blueprint.embeddings);
  const writer = new PackWriter(store, precision, (done) =>
    onProgress?.({ stage: `Building the ${precision} pack`, done, total, unit: "items" }),
  );

  const pack: Omit<EncoderParts, "selfCheck"> = {
    network: blueprint.network,
    tokenizer: {
      ...(await writer.bytes(tokenizerFile)),
      kind,
      fairseqIds,
      vocabulary: pieceIds && (await writer.bytes(pieceIds)),
    },
    embeddings: await writer.table(blueprint.embeddings),
    positions: await writer.weights(blueprint.positions),
    layers: await writer.layers(blueprint.layers, blueprint.network.width),
  };
  const encoder = await Encoder.load(pack, store.read, runtime);
  try {
    return { ...pack, selfCheck: await recordSelfCheck(encoder) };
  } finally {
    await encoder.release();
  }
}

/** The pack exists once the caller saves the manifest. */
export async function buildPack(checkpoint: Checkpoint, options: BuildOptions): Promise<Manifest> {
  const { id, precision, languages = {} } = options;
  const blueprint = await blueprintOf(checkpoint, languages);
  return {
    version: PACK_VERSION,
    id,
    checkpoint: checkpoint.name,
    revision: checkpoint.revision,
    precision,
    framing: blueprint.framing,
    ...(await writeEncoder(blueprint, options)),
  };
}
