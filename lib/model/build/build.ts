import { z } from "zod";
import { parseWith } from "../../base/parse.ts";
import type { Checkpoint, LazyTensor } from "../checkpoint/checkpoint.ts";
import { SHIPPED_MODELS } from "../checkpoint/shipped-models.ts";
import type { Runtime } from "../engine/runtime.ts";
import { recordSelfCheck } from "../engine/self-check.ts";
import { type EncoderParts, type Manifest, PACK_VERSION, PRECISIONS } from "../pack/manifest.ts";
import type { NamedTask } from "../task.ts";
import type { EncoderBlueprint, TextBlueprint } from "./families/family.ts";
import { blueprintOf } from "./families/index.ts";
import { writePrediction } from "./output.ts";
import { findSensitive, type Sensitive } from "./sensitive.ts";
import { PackWriter, tableFileCount, type WriteOptions } from "./writer.ts";

export interface BuildOptions extends WriteOptions {
  id: string;
  /** The target becomes the pack's default. Both also name the languages of a checkpoint that does not. */
  languages?: Partial<NamedTask>;
  /** Skips the trial against fp32, for weights whose tests have measured it on far more text. */
  isProven?: boolean;
  /** Runs the trial, in place of `runtime`. Another runtime rounds otherwise, and may keep other matrices at fp32. */
  trialRuntime?: () => Promise<Runtime>;
}

/** Writes an encoder and its tokenizer to the store, one file at a time. The `sensitive` tensors stay fp32. */
export async function writeEncoder(
  blueprint: EncoderBlueprint & Pick<TextBlueprint, "tokenizer">,
  { precision, store, runtime, onProgress }: WriteOptions,
  sensitive: ReadonlySet<LazyTensor> = new Set(),
): Promise<EncoderParts> {
  const { kind, fairseqIds, file: tokenizerFile, vocabulary: pieceIds } = blueprint.tokenizer;
  const total = (pieceIds ? 3 : 2) + blueprint.layers.length + tableFileCount(blueprint.embeddings);
  const writer = new PackWriter(
    store,
    (tensor) => precision === "fp32" || sensitive.has(tensor),
    (done) => onProgress?.({ stage: `Building the ${precision} pack`, done, total, unit: "items" }),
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
    layers: await writer.layers(blueprint.layers),
  };
  return { ...pack, ...(await recordSelfCheck(pack, store.read, runtime)) };
}

async function sensitiveOf(
  { revision }: Checkpoint,
  blueprint: TextBlueprint & EncoderBlueprint,
  { trialRuntime, runtime, onProgress }: BuildOptions,
): Promise<Sensitive> {
  const known = SHIPPED_MODELS.find((model) => model.revision === revision)?.trial;
  if (!known) return findSensitive({ blueprint, runtime: (await trialRuntime?.()) ?? runtime, onProgress });
  const tensors = Object.entries(known.exact).flatMap(([name, layers]) =>
    layers.map((layer) => blueprint.layers[layer - 1][name]),
  );
  return { tensors: new Set(tensors), distanceError: known.distanceError };
}

/** The pack exists once the caller saves the manifest. */
export async function buildPack(checkpoint: Checkpoint, options: BuildOptions): Promise<Manifest> {
  const { id, languages = {} } = options;
  const precision = parseWith(z.enum(PRECISIONS), options.precision, "The precision");
  const blueprint = await blueprintOf(checkpoint, languages);
  const sensitive =
    precision === "int8" && !options.isProven ? await sensitiveOf(checkpoint, blueprint, options) : undefined;
  const encoder = await writeEncoder(blueprint, options, sensitive?.tensors);
  return {
    version: PACK_VERSION,
    id,
    checkpoint: checkpoint.name,
    revision: checkpoint.revision,
    precision,
    kind: blueprint.kind,
    framing: blueprint.framing,
    distanceError: sensitive && Number(sensitive.distanceError.toPrecision(2)),
    ...encoder,
    ...(blueprint.kind === "causal" && {
      prediction: await writePrediction(blueprint, encoder, options, sensitive?.centre),
    }),
  };
}
