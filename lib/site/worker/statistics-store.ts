import { get, set } from "idb-keyval";
import { learnedPath } from "../../model/pack/layout.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import type { Task } from "../../model/task.ts";
import type { StatisticsStore } from "../../sentence/measures/word-statistics.ts";
import { fetchParsed, siteUrl } from "../fetch.ts";

/** Word statistics that this browser measured, or else the site's at `path`. */
export function statisticsStore({ id, precision, revision }: Manifest, task: Task, path?: string): StatisticsStore {
  const key = `${siteUrl(learnedPath("statistics", id, task, precision))} ${revision}`;
  const served = path ? fetchParsed(path, (json) => json).catch(() => undefined) : undefined;
  return {
    read: async () => (await get(key).catch(() => undefined)) ?? served,
    write: (file) => set(key, file),
  };
}
