import { statSync } from "node:fs";
import { UserError } from "../../lib/base/errors.ts";
import { listLearned, localPath } from "../../lib/model/node/catalog.ts";
import type { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { forTask, taskKey, taskPhrase } from "../../lib/model/task.ts";
import type { TranslatingSetup } from "../../lib/model/translate/translating.ts";
import { readJson } from "../../lib/node/files.ts";
import { parseProbeFile, parseProbes, type ProbeFile } from "../../lib/probes/probe-file.ts";

/** A file, or a set by its name. That may be a shipped set, whose place the user's file will take. */
export type ProbePlace = { path: string } | { models: ModelFolder; name: string };

/** The file that is read for a place. A name may have none. */
export function findProbes({ model, task }: TranslatingSetup, place: ProbePlace): string | undefined {
  if ("path" in place) return place.path;
  const { models, name } = place;
  const sets = forTask(listLearned(models, "probes", model.manifest.id), task);
  const found = sets.find((set) => set.name === name);
  return found && localPath(models, found.path);
}

/** The probes that are already where `types` will be saved, if some are of other types. */
export async function readProbesToKeep(
  setup: TranslatingSetup,
  types: readonly string[],
  place: ProbePlace,
): Promise<ProbeFile | undefined> {
  const { model, task } = setup;
  const path = findProbes(setup, place);
  if (!path || !statSync(path, { throwIfNoEntry: false })?.size) return undefined;

  const remedy = "Remove it, or give another --name or --out.";
  const file = await readJson(path)
    .then((json) => parseProbeFile(json, path))
    .catch((cause: unknown) => {
      throw cause instanceof UserError
        ? new UserError(`${cause.message.replace(/\.?$/, ".")} ${remedy}`, { cause })
        : cause;
    });
  if (Object.keys(file.probes).every((type) => types.includes(type))) return undefined;
  if (file.revision === model.manifest.revision && taskKey(file) === taskKey(task)) return file;
  throw new UserError(`${path} holds probes of another model, revision or pair of languages. ${remedy}`);
}

/** Reads probes that are to be calibrated, and refuses those of another model or pair of languages. */
export async function readProbesToCalibrate(setup: TranslatingSetup, place: ProbePlace): Promise<ProbeFile> {
  const { model, task } = setup;
  const path = findProbes(setup, place);
  if (!path) {
    throw new UserError(
      `There are no probes of that --name for this model and language. Train some with errata probe train.`,
    );
  }
  const file = parseProbeFile(await readJson(path), path);
  if (file.model !== model.manifest.id || taskKey(file) !== taskKey(task)) {
    throw new UserError(
      `${path} holds probes of ${file.model}, for ${taskPhrase(file)}. Name those with --model, --variant, --source and --target.`,
    );
  }
  parseProbes(file, model.manifest, path);
  return file;
}
