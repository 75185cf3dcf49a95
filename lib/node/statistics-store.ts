import { join } from "node:path";
import type { Direction } from "../engine/framing.ts";
import { forDirection } from "../pack/catalog.ts";
import { learnedPath } from "../pack/layout.ts";
import type { Manifest } from "../pack/manifest.ts";
import type { StatisticsStore } from "../sentence/word-statistics.ts";
import { listLearned, localPath } from "./catalog.ts";
import { readJson, writeWhole } from "./files.ts";
import type { ModelFolder } from "./model-folder.ts";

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
