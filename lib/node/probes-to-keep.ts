import { statSync } from "node:fs";
import { UserError } from "../errors.ts";
import type { ProbeType } from "../noise/error-types.ts";
import { forDirection } from "../pack/catalog.ts";
import { parseProbeFile, type ProbeFile } from "../probes/probe-file.ts";
import type { Setup } from "../sentence/analyzer.ts";
import { listLearned, localPath } from "./catalog.ts";
import { readJson } from "./files.ts";
import type { ModelFolder } from "./model-folder.ts";

/** A file, or a set by its name. That may be a shipped set, whose place the user's file will take. */
export type ProbePlace = { path: string } | { models: ModelFolder; name: string };

/** The probes that are already where `types` will be saved, if some are of other types. */
export async function readProbesToKeep(
  { model: { manifest }, direction }: Setup,
  types: readonly ProbeType[],
  place: ProbePlace,
): Promise<ProbeFile | undefined> {
  function named({ models, name }: Exclude<ProbePlace, { path: string }>): string | undefined {
    const found = forDirection(listLearned(models, "probes", manifest.id), direction).find((set) => set.name === name);
    return found && localPath(models, found.path);
  }
  const path = "path" in place ? place.path : named(place);
  if (!path || !statSync(path, { throwIfNoEntry: false })?.size) return undefined;

  const remedy = "Remove it, or give another --name or --out.";
  const file = await readJson(path)
    .then((json) => parseProbeFile(json, path))
    .catch((cause: unknown) => {
      throw cause instanceof UserError
        ? new UserError(`${cause.message.replace(/\.?$/, ".")} ${remedy}`, { cause })
        : cause;
    });
  if (Object.keys(file.probes).every((type) => types.includes(type as ProbeType))) return undefined;
  if (file.revision === manifest.revision && file.source === direction.source && file.target === direction.target) {
    return file;
  }
  throw new UserError(`${path} holds probes of another model, revision or pair of languages. ${remedy}`);
}
