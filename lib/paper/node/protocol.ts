import { existsSync } from "node:fs";
import { join } from "node:path";
import { theOption, UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { NumberedEntry } from "../../corpus/chunks.ts";
import type { StudyCorpus } from "../../corpus/corpus.ts";
import type { UsableEntry } from "../../corpus/entry.ts";
import { openAlignedLines, openLines } from "../../corpus/node/aligned-lines.ts";
import type { SetName } from "../../corpus/node/parallel-corpus.ts";
import type { LearnedScorer } from "../../metrics/learned-scorer.ts";
import { addVariant } from "../../model/node/add-variant.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { openTranslator } from "../../model/node/open-translator.ts";
import { checkpointFolder, ownLanguages, withLoadable } from "../../model/node/python-checkpoint.ts";
import { DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { learnedPath } from "../../model/pack/layout.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import { BASE_VARIANT, variantId } from "../../model/pack/variant.ts";
import type { Task } from "../../model/task.ts";
import { readJson, writeWhole } from "../../node/files.ts";
import { runTraining } from "../../node/run-training.ts";
import { claimFolder } from "../../node/staged-folder.ts";
import { isSearched, type ProbeType } from "../../noise/error-types.ts";
import { type NoisePart, noisePath, writeNoise } from "../../noise/node/noise-folder.ts";
import type { Split } from "../../probes/calibration-plan.ts";
import { statesOnDisk } from "../../probes/node/state-files.ts";
import { addProbes, parseProbeFile, parseProbes } from "../../probes/probe-file.ts";
import { MAX_TRAINING_SENTENCES, trainProbes } from "../../probes/train.ts";
import { openSetup, openTagger } from "../../sentence/node/open.ts";
import type { Setup } from "../../sentence/setup.ts";
import { savedStudyPath, writeStudy } from "../../study/node/studies.ts";
import { runStudy } from "../../study/run.ts";
import { parseStudy, type Study } from "../../study/study-file.ts";
import type { FinetuneRun } from "../finetune-run.ts";
import { reproductionReport, type TypeResults } from "../report.ts";
import { finishedRun } from "./finetune.ts";

export interface Reproduction {
  folder: string;
  /** What its variants, probes and studies start with in the model folder. */
  name: string;
  models: ModelFolder;
  base: Manifest;
  task: Task;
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
  { base, task, name, models, checkpoint, comet, onProgress }: Reproduction,
  variant: string,
  work: (open: () => Promise<Setup>) => Promise<T>,
): Promise<T> {
  const options = { model: base.id, precision: base.precision, ...task, models, checkpoint, onProgress };
  const opened: { release(): Promise<void> }[] = [];
  async function open(): Promise<Setup> {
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

/** One variant under one error type. `variant` is `base`, `clean` or `noise-TYPE`. */
interface Cell {
  variant: string;
  type: ProbeType;
}

/** The pairs of one part of a noisy copy. Every variant meets the same errors, MORPHEUS's included. */
async function pairsOf(noise: string, part: NoisePart, type: ProbeType, name: string): Promise<StudyCorpus> {
  const paths = (["clean", type, "reference"] as const).map((side) => noisePath(noise, part, side));
  const { count, rows } = await openAlignedLines(paths);
  const [sha256, references] = await Promise.all(
    paths.slice(1).map(async (path) => (await openLines(path)).checksum()),
  );
  async function* entries(): AsyncGenerator<UsableEntry> {
    let line = 0;
    for await (const [clean, noisy, reference] of rows())
      yield { kind: "pair", line: ++line, clean, noisy, type, reference };
  }
  return { name, sha256, count, entries, reference: { name: `the references of ${name}`, sha256: references } };
}

async function splitOf({ name, sha256, entries: read }: StudyCorpus): Promise<Split> {
  const entries: NumberedEntry[] = [];
  for await (const entry of read()) {
    if (entries.length === MAX_TRAINING_SENTENCES) break;
    if (entry.kind !== "skipped") entries.push({ entry, ordinal: entries.length + 1 });
  }
  return { name, sha256, entries };
}

/** Trains the cell's probes and runs its study, each unless it is done. The dashboard gets a copy of both. */
async function measureCell(
  reproduction: Reproduction,
  { variant, type }: Cell,
  open: () => Promise<Setup>,
): Promise<Study> {
  const { folder, name, sets, models, seed, beams, onStage, onProgress } = reproduction;
  const [probesPath, studyPath] = ["probes", "studies"].map((kind) => join(folder, kind, `${variant}.${type}.json`));
  if (existsSync(studyPath)) return parseStudy(await readJson(studyPath), studyPath);

  const setup = await open();
  const { manifest } = setup.model;
  const noise = join(folder, "noise", type);
  const test = await pairsOf(noise, "test", type, sets.test.name);
  if (!existsSync(probesPath)) {
    onStage(`Probes of ${variant} for ${type}`);
    const splits = {
      train: await splitOf(await pairsOf(noise, "probe", type, `the probing part of ${sets.train.name}`)),
      development: await splitOf(await pairsOf(noise, "dev", type, sets.dev.name)),
      test: await splitOf(test),
    };
    const file = await trainProbes(setup, { ...reproduction, splits, types: [type], stateStore: statesOnDisk });
    await writeWhole(probesPath, JSON.stringify(file));
  }
  const file = parseProbeFile(await readJson(probesPath), probesPath);
  // All three have a set of the reproduction's name, to be compared by. The base keeps its own default.
  for (const probes of variant === BASE_VARIANT ? [name] : [name, DEFAULT_NAME]) {
    const path = join(models.root, learnedPath("probes", manifest.id, setup.task, probes));
    const earlier = existsSync(path) && parseProbeFile(await readJson(path), path);
    await writeWhole(path, JSON.stringify(earlier ? addProbes(earlier, file) : file));
  }

  onStage(`Study and scores of ${variant} for ${type}`);
  const study = await runStudy(
    { ...setup, probes: parseProbes(file, manifest, probesPath) },
    test,
    { errors: [type], seed, beams, probes: name },
    { onProgress },
  );
  // These pairs are no corpus's own: they hold our errors of one type.
  for (const row of study.robustness!.rows) row.source = type;
  await writeStudy(savedStudyPath(models, study.model, `${name}-${type}`), study);
  await writeStudy(studyPath, study);
  return study;
}

async function makeNoise(reproduction: Reproduction, type: ProbeType): Promise<void> {
  const folder = join(reproduction.folder, "noise", type);
  if (existsSync(folder)) return;
  reproduction.onStage(`Noise for ${type}`);
  const tagger = await openTagger(reproduction.task.source);
  await withVariant(reproduction, BASE_VARIANT, async (open) => {
    const attacked = isSearched(type) ? await open() : undefined;
    await writeNoise(folder, { ...reproduction, types: [type], tagger, attacked });
  });
}

async function makeVariant(reproduction: Reproduction, { variant, type }: Cell): Promise<FinetuneRun> {
  const { folder, name, models, base, task, seed, trainingFlags, python, checkpoint, onProgress } = reproduction;
  const out = join(folder, "runs", variant);
  if (!(await finishedRun(out))) {
    reproduction.onStage(`Fine-tuning ${variant}`);
    const files = (part: NoisePart): string[] =>
      ([variant === CLEAN ? "clean" : type, "reference"] as const).map((side) =>
        noisePath(join(folder, "noise", type), part, side),
      );
    const { source, target } = ownLanguages(base, task);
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
  const { folder, name, base, task, sets, types, seed, limit = null, beams = 1, epochs = null, comet } = reproduction;
  if (!existsSync(join(folder, "runs")) && reproduction.models.ids().includes(variantId(base.id, `${name}-${CLEAN}`))) {
    throw new UserError(
      `${base.id} already has variants named "${name}-…". Choose another name with ${theOption("name")}.`,
    );
  }
  const corpora = Object.entries(sets).map(([set, { sha256, reference }]) => [set, [sha256, reference?.sha256]]);
  await claimFolder(folder, "reproduction", {
    ...{ name, model: base.id, revision: base.revision, precision: base.precision, ...task },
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
