import { join } from "node:path";
import { listLearned, localPath } from "../../model/node/catalog.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { learnedPath } from "../../model/pack/layout.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import { forTask, type Task } from "../../model/task.ts";
import { readJson, writeWhole } from "../../node/files.ts";
import type { StatisticsStore } from "../measures/word-statistics.ts";

/** Keeps word statistics in the model folder, from where a site serves them too. */
export function statisticsStore(models: ModelFolder, { id, precision }: Manifest, task: Task): StatisticsStore {
  return {
    async read() {
      const kept = forTask(listLearned(models, "statistics", id), task).find(({ name }) => name === precision);
      return kept && readJson(localPath(models, kept.path));
    },
    write: (file) =>
      writeWhole(join(models.root, learnedPath("statistics", id, task, precision)), JSON.stringify(file)),
  };
}
