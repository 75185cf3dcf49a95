import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { openCorpus } from "../../corpus/node/corpora.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { DEFAULT_NAME } from "../../model/pack/catalog.ts";
import { learnedPath } from "../../model/pack/layout.ts";
import { writeWhole } from "../../node/files.ts";
import type { ModelSummary } from "../../sentence/analysis.ts";
import type { Setup } from "../../sentence/setup.ts";
import type { Language } from "../../text/languages.ts";
import { runStudy, type StudyHooks } from "../run.ts";
import type { Study } from "../study-file.ts";
import { withLanes } from "./encoder-lanes.ts";

/** What a model's default study is of, by its source language. */
const DEFAULT_CORPORA: Record<Language, string> = { en: "ntrex", fr: "ntrex-fr" };

/** Where the dashboard finds a study. */
export function savedStudyPath(models: ModelFolder, model: ModelSummary, name: string): string {
  return join(models.root, learnedPath("studies", model.id, model, name));
}

/** Gzipped if the path ends in .gz, which leaves a quarter of its size. */
export function writeStudy(path: string, study: Study): Promise<void> {
  const text = `${JSON.stringify(study)}\n`;
  return writeWhole(path, path.endsWith(".gz") ? gzipSync(text, { level: 9 }) : text);
}

export interface DefaultStudyOptions extends Pick<StudyHooks, "onProgress"> {
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
  /** The most sentences to take. If left out, all. */
  limit?: number;
}

/** Studies NTREX, and saves the result as the study that the dashboard opens for this model and pair of languages. */
export async function saveDefaultStudy(
  setup: Setup,
  { models = new ModelFolder(), limit, onProgress }: DefaultStudyOptions = {},
): Promise<{ study: Study; path: string }> {
  const { language } = setup.tagger;
  const corpus = await openCorpus(DEFAULT_CORPORA[language], { language, onProgress });
  const study = await withLanes(setup, { sentences: Math.min(corpus.count, limit ?? Infinity), models }, (ready) =>
    runStudy(ready, corpus, { limit, examples: false }, { onProgress }),
  );
  const path = savedStudyPath(models, study.model, DEFAULT_NAME);
  await writeStudy(path, study);
  return { study, path };
}
