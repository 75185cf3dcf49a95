import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { mapValues } from "../../base/arrays.ts";
import type { OnProgress } from "../../base/progress.ts";
import { listLearned, localPath } from "../../model/node/catalog.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { chooseProbes, DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { type LearnedKind, learnedPath } from "../../model/pack/layout.ts";
import { forTask } from "../../model/task.ts";
import { readJson, writeWhole } from "../../node/files.ts";
import { PAPER_TYPES } from "../../noise/error-types.ts";
import { openSplits, STANDARD_CORPORA } from "../../probes/node/open-splits.ts";
import { statesOnDisk } from "../../probes/node/state-files.ts";
import { addProbes, parseProbes, type ProbeFile } from "../../probes/probe-file.ts";
import { trainProbes } from "../../probes/train.ts";
import type { Setup } from "../../sentence/setup.ts";
import { DEFAULT_LANGUAGE } from "../../text/languages.ts";
import { parseStudy } from "../study-file.ts";
import { saveDefaultStudy } from "./studies.ts";

const SEED = 1;

export interface LearnOptions {
  /** The most sentences to take from each corpus. If left out, all. */
  limit?: number;
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
  onProgress?: OnProgress;
}

/** Trains the error types that the default probes lack. Each is saved as it is done, since one can take an hour. */
async function finishProbes(setup: Setup, models: ModelFolder, { limit, onProgress }: LearnOptions): Promise<Setup> {
  const { manifest } = setup.model;
  const found = chooseProbes(forTask(listLearned(models, "probes", manifest.id), setup.task));
  let saved = found && ((await readJson(localPath(models, found.path))) as ProbeFile);
  const trained = found ? parseProbes(saved, manifest, localPath(models, found.path)) : {};
  const missing = PAPER_TYPES.filter((type) => !trained[type]);
  if (missing.length === 0) return { ...setup, probes: trained };

  const { language } = setup.tagger;
  const { train, development, test } = STANDARD_CORPORA;
  const names = mapValues({ train, development, test }, (name) =>
    language === DEFAULT_LANGUAGE ? name : `${name}-${language}`,
  );
  const splits = await openSplits({ ...names, corpusOptions: { language, onProgress } }, { limit, seed: SEED });
  const path = join(models.root, learnedPath("probes", manifest.id, setup.task, DEFAULT_NAME));
  for (const type of missing) {
    const file = await trainProbes(setup, { splits, types: [type], seed: SEED, stateStore: statesOnDisk, onProgress });
    saved = saved ? addProbes(saved, file) : file;
    await writeWhole(path, JSON.stringify(saved));
  }
  return { ...setup, probes: parseProbes(saved, manifest) };
}

/** Removes the probes and study of an earlier run that took fewer sentences than are now asked for. */
async function dropTrial({ model, task }: Setup, models: ModelFolder, limit = Infinity): Promise<void> {
  const pathOf = (kind: LearnedKind): string =>
    join(models.root, learnedPath(kind, model.manifest.id, task, DEFAULT_NAME));
  if (!existsSync(pathOf("studies"))) return;
  const { settings } = parseStudy(await readJson(pathOf("studies")), pathOf("studies"));
  if ((settings.limit ?? Infinity) < limit)
    for (const kind of ["probes", "studies"] as const) await rm(pathOf(kind), { force: true });
}

/** Gives a model its default probes and study for one pair of languages. What it has already is kept. */
export async function learnModel(setup: Setup, options: LearnOptions = {}): Promise<void> {
  const { models = new ModelFolder() } = options;
  await dropTrial(setup, models, options.limit);
  const withProbes = await finishProbes(setup, models, options);
  const studies = forTask(listLearned(models, "studies", setup.model.manifest.id), setup.task);
  if (!studies.some(({ name }) => name === DEFAULT_NAME)) await saveDefaultStudy(withProbes, { ...options, models });
}
