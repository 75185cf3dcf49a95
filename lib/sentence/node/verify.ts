import { z } from "zod";
import { parseWith } from "../../base/parse.ts";
import type { OnProgress } from "../../base/progress.ts";
import { loadModel } from "../../model/model.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { checkpointFolder, ownLanguages, withLoadable } from "../../model/node/python-checkpoint.ts";
import { requirePack } from "../../model/node/require-pack.ts";
import { nodeRuntime } from "../../model/node/runtime.ts";
import { folderOfVariant } from "../../model/node/variants.ts";
import type { Manifest, Precision } from "../../model/pack/manifest.ts";
import { splitVariantId } from "../../model/pack/variant.ts";
import { chooseTask, type NamedTask, type Task } from "../../model/task.ts";
import { askPython } from "../../node/python.ts";
import type { Language } from "../../text/languages.ts";
import { compareWithReference, type Comparison, type Differences, referenceSchema } from "../reference.ts";

/** An article, a preposition and a noun-number error. */
const PAIRS: Record<Language, [clean: string, noisy: string][]> = {
  en: [
    ["She ate an apple in the garden.", "She ate a apple in the garden."],
    ["Everyone is interested in the results of the vote.", "Everyone is interested on the results of the vote."],
    ["The teacher put three dictionaries on the table.", "The teacher put three dictionary on the table."],
  ],
  fr: [
    ["Elle a mangé une pomme dans le jardin.", "Elle a mangé un pomme dans le jardin."],
    ["Les enfants jouent avec leurs amis à l'école.", "Les enfants jouent sur leurs amis à l'école."],
    ["Le professeur a posé trois journaux sur la table.", "Le professeur a posé trois journal sur la table."],
  ],
};

export interface VerifyOptions extends Partial<NamedTask> {
  /** If left out, each that the model has. */
  precision?: Precision;
  /** The checkpoint's folder. If left out, the one that it was added from, or its download. */
  checkpoint?: string;
  /** If left out, that of training/, or else the one on the path. */
  python?: string;
  models?: ModelFolder;
  onProgress?: OnProgress;
}

export interface Verification {
  precision: Precision;
  /** One for each pair of sentences. */
  comparisons: Comparison[];
  passed: boolean;
}

/** The most that a pack may differ from PyTorch: at fp32 in every measure, at 8 bits in the distance. */
export const TOLERANCE: Record<Precision, number> = { fp32: 1e-4, int8: 0.02 };
/** The same for a surprisal, in nats. */
export const SURPRISAL_TOLERANCE: Record<Precision, number> = { fp32: 1e-3, int8: 0.5 };

const replySchema = z.object({
  references: z.array(referenceSchema),
  /** How far PyTorch at fp32 lies from itself at fp64. Pythia's scores are so large that this passes the tolerance. */
  attentionNoise: z.number(),
});

function isWithinTolerance(differences: Differences, precision: Precision, attentionNoise: number): boolean {
  const { surprisal = 0, attention, ...others } = differences;
  const judged = precision === "fp32" ? [attention - attentionNoise, ...Object.values(others)] : [others.distance];
  return surprisal <= SURPRISAL_TOLERANCE[precision] && judged.every((value) => value <= TOLERANCE[precision]);
}

async function compare(
  manifest: Manifest,
  models: ModelFolder,
  task: Task,
  { references, attentionNoise }: z.infer<typeof replySchema>,
): Promise<Verification> {
  const { precision } = manifest;
  const model = await loadModel(manifest, models.read, await nodeRuntime());
  const comparisons: Comparison[] = [];
  for (const reference of references) comparisons.push(await compareWithReference(model, task, reference));
  await model.predictor?.release();
  await model.encoder.release();
  const passed = comparisons.every(
    ({ differences }) => differences && isWithinTolerance(differences, precision, attentionNoise),
  );
  return { precision, comparisons, passed };
}

/** Compares a model's packs with what PyTorch computes from its checkpoint. */
export async function verifyModel(id: string, options: VerifyOptions = {}): Promise<Verification[]> {
  const { models = new ModelFolder(), precision, onProgress } = options;
  await requirePack(models, id, { ...options, precision: precision ?? models.precisions(id)[0] });
  const manifests = await Promise.all(
    (precision ? [precision] : models.precisions(id)).map((each) => models.manifest(id, each)),
  );
  const task = chooseTask(manifests[0], options);
  const { source, target } = ownLanguages(manifests[0], task);
  // The last pair runs under a mask, so that masking is compared too.
  const pairs = PAIRS[task.source].map(([clean, noisy], index, all) => ({
    clean,
    noisy,
    mask: index === all.length - 1 ? [{ layer: 1, head: 1 }] : [],
  }));

  const { model } = splitVariantId(id);
  const variant = id === model ? undefined : await folderOfVariant(models, id);
  const adapter = variant?.adapter && variant.path;
  const base = await models.anyManifest(model);
  const whole = adapter ? undefined : variant?.path;
  const folder = options.checkpoint ?? whole ?? (await checkpointFolder(base, models, onProgress));
  const progress = { stage: "Running PyTorch, then each pack", total: 1 + manifests.length, unit: "items" as const };
  onProgress?.({ ...progress, done: 0 });
  const reply = await withLoadable(folder, (checkpoint) =>
    askPython("reference.verify", { kind: base.kind, checkpoint, adapter, source, target, pairs }, options.python),
  );
  const expected = parseWith(
    replySchema.refine(({ references }) => references.length === pairs.length),
    reply,
    "PyTorch's reply",
  );

  const results: Verification[] = [];
  for (const manifest of manifests) {
    onProgress?.({ ...progress, done: 1 + results.length });
    results.push(await compare(manifest, models, task, expected));
  }
  onProgress?.({ ...progress, done: progress.total });
  return results;
}
