import { join } from "node:path";
import type { Direction } from "../../model/framing.ts";
import { forDirection } from "../../model/pack/catalog.ts";
import { learnedPath } from "../../model/pack/layout.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import type { StatisticsStore } from "../measures/word-statistics.ts";
import { listLearned, localPath } from "../../model/node/catalog.ts";
import { readJson, writeWhole } from "../../node/files.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";

/** Keeps word statistics in the model folder, from where a site serves them too. */
export function statisticsStore(
  models: ModelFolder,
  { id, precision }: Manifest,
  direction: Direction,
): StatisticsStore {
  return {
    async read() {
      const kept = forDirection(listLearned(models, "statistics", id), direction).find(
        ({ name }) => name === precision,
      );
      return kept && readJson(localPath(models, kept.path));
    },
    write: (file) =>
      writeWhole(
        join(models.root, learnedPath("statistics", id, { ...direction, name: precision })),
        JSON.stringify(file),
      ),
  };
}
