import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Direction } from "../../model/framing.ts";
import { UserError } from "../../base/errors.ts";
import type { ProbeType } from "../../noise/error-types.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import { BASE_VARIANT, variantId } from "../../model/pack/variant.ts";
import { reproductionReport, type TypeResults } from "../report.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { StudyCorpus } from "../../study/chunks.ts";
import type { LearnedScorer, TranslatingSetup } from "../../model/translate/translating.ts";
import { addVariant } from "../../model/node/add-variant.ts";
import { writeWhole } from "../../node/files.ts";
import { finishedRun, type FinetuneRun } from "./finetune.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { type NoisePart, noisePath, writeNoise } from "../../noise/node/noise-folder.ts";
import { openTranslator } from "../../model/node/open-translator.ts";
import { openSetup, openTagger } from "../../sentence/node/open.ts";
import type { SetName } from "../../corpus/node/parallel-corpus.ts";
import { checkpointFolder, ownLanguages, withLoadable } from "../../model/node/python-checkpoint.ts";
import { runTraining } from "../../node/run-training.ts";
import { claimFolder } from "../../node/staged-folder.ts";
import { type Cell, measureCell } from "./measure.ts";

export interface Reproduction {
  folder: string;
  /** What its variants, probes and studies start with in the model folder. */
  name: string;
  models: ModelFolder;
  base: Manifest;
  direction: Direction;
  sets: Record<SetName, StudyCorpus>;
  types: readonly ProbeType[];
  seed: number;
  /** The most sentences to take from each set. */
  limit?: number;
  beams?: number;
  /** Of the probes, at most. */
  epochs?: number;
  /** Passed on to the fine-tuning. */
  trainingFlags: string[];
  python?: string;
  /** A folder that stands in for the hub's copy of the default model. */
  checkpoint?: string;
  comet?: LearnedScorer;
  onStage(stage: string): void;
  onProgress?: OnProgress;
  onSkipped?: (corpus: string, line: number, reason: string) => void;
}

const CLEAN = "clean";

/** Holds one variant's encoder and decoder at a time, and loads none for a stage that is done. */
async function withVariant<T>(
  { base, direction, name, models, checkpoint, comet, onProgress }: Reproduction,
  variant: string,
  work: (open: () => Promise<TranslatingSetup>) => Promise<T>,
): Promise<T> {
  const options = { model: base.id, precision: base.precision, ...direction, models, checkpoint, onProgress };
  const opened: { release(): Promise<void> }[] = [];
  async function open(): Promise<TranslatingSetup> {
    const own = variant === BASE_VARIANT ? variant : `${name}-${variant}`;
    const setup = await openSetup({ ...options, variant: own, probes: false });
    const translator = await openTranslator(setup, options);
    opened.push(setup.model.encoder, translator);
    return { ...setup, translator, comet };
  }
  try {
    return await work(open);
  } finally {
    for (const loaded of opened) await loaded.release();
  }
}

async function makeNoise(reproduction: Reproduction, type: ProbeType): Promise<void> {
  const folder = join(reproduction.folder, "noise", type);
  if (existsSync(folder)) return;
  reproduction.onStage(`Noise for ${type}`);
  const tagger = await openTagger(reproduction.direction.source);
  await withVariant(reproduction, BASE_VARIANT, async (open) => {
    const attacked = type === "morpheus" ? await open() : undefined;
    await writeNoise(folder, { ...reproduction, types: [type], tagger, attacked });
  });
}

async function makeVariant(reproduction: Reproduction, { variant, type }: Cell): Promise<FinetuneRun> {
  const { folder, name, models, base, direction, seed, trainingFlags, python, checkpoint, onProgress } = reproduction;
  const out = join(folder, "runs", variant);
  if (!(await finishedRun(out))) {
    reproduction.onStage(`Fine-tuning ${variant}`);
    const files = (part: NoisePart): string[] =>
      ([variant === CLEAN ? "clean" : type, "reference"] as const).map((side) =>
        noisePath(join(folder, "noise", type), part, side),
      );
    const { source, target } = ownLanguages(base, direction);
    const flags = ["--source", source, "--target", target, "--seed", String(seed), ...trainingFlags];
    await withLoadable(await checkpointFolder(base, models, onProgress, checkpoint), (model) =>
      runTraining(
        "finetune",
        [...flags, "--model", model, "--train", ...files("finetune"), "--dev", ...files("dev"), "--out", out],
        { python },
      ),
    );
  }
  // Recorded only now, so that a mistyped flag does not spoil the folder.
  await claimFolder(folder, "reproduction", { trainingFlags });
  const { id, precision } = base;
  await addVariant(out, { base: id, variant: `${name}-${variant}`, precision, models, checkpoint, onProgress });
  return (await finishedRun(out))!;
}

/** The paper's protocol, an error type at a time. Each stage leaves a file, and is skipped once that is there. */
export async function reproduce(reproduction: Reproduction): Promise<string> {
  const {
    folder,
    name,
    base,
    direction,
    sets,
    types,
    seed,
    limit = null,
    beams = 1,
    epochs = null,
    comet,
  } = reproduction;
  if (!existsSync(join(folder, "runs")) && reproduction.models.ids().includes(variantId(base.id, `${name}-${CLEAN}`))) {
    throw new UserError(`${base.id} already has variants named "${name}-…". Choose another --name.`);
  }
  const corpora = Object.entries(sets).map(([set, { sha256, reference }]) => [set, [sha256, reference?.sha256]]);
  await claimFolder(folder, "reproduction", {
    ...{ name, model: base.id, revision: base.revision, precision: base.precision, ...direction },
    ...{ seed, limit, beams, epochs, comet: comet?.model ?? null },
    ...Object.fromEntries(corpora),
  });

  const path = join(folder, "report.md");
  const results: TypeResults[] = [];
  const runs: Record<string, FinetuneRun> = {};
  for (const type of types) {
    await makeNoise(reproduction, type);
    const variants = { base: BASE_VARIANT, clean: CLEAN, noise: `noise-${type}` };
    for (const variant of [variants.clean, variants.noise])
      runs[variant] ??= await makeVariant(reproduction, { variant, type });
    const measure = (variant: string): ReturnType<typeof measureCell> =>
      withVariant(reproduction, variant, (open) => measureCell(reproduction, { variant, type }, open));
    const studies = {
      base: await measure(variants.base),
      clean: await measure(CLEAN),
      noise: await measure(variants.noise),
    };
    results.push({ type, studies });
    await writeWhole(
      path,
      reproductionReport({ checkpoint: base.checkpoint, training: sets.train.name, results, runs }),
    );
  }
  return path;
}
