import { UserError } from "../../base/errors.ts";
import { quoted } from "../../base/format.ts";
import { unzipped } from "../../base/gzip.ts";
import { parseJson } from "../../base/parse.ts";
import type { Manifest } from "../../model/pack/manifest.ts";
import { type NamedTask, taskKey, taskPhrase } from "../../model/task.ts";
import { parseProbeFile, parseProbes, type ProbeFile } from "../../probes/probe-file.ts";

/** All nine types of a model of 30 layers take a tenth of this. */
const MOST_MB = 200;

/** Reads probes that were trained elsewhere. The same weights may go by another id there, so the revision decides. */
export async function readForeignProbes(file: File, manifest: Manifest, task: NamedTask): Promise<ProbeFile> {
  const { name } = file;
  if (file.size > MOST_MB * 1e6) throw new UserError(`${name} is over ${MOST_MB} MB: too large for a file of probes.`);
  const json = parseJson(await unzipped(new Uint8Array(await file.arrayBuffer()), name), name);
  if (!(json as { probes?: unknown } | null)?.probes) throw new UserError(`${name} is not a file of probes.`);
  const probes = parseProbeFile(json, name);
  const { id, revision } = manifest;
  if (probes.revision !== revision) {
    throw new UserError(
      probes.model === id
        ? `${name} was trained on revision ${quoted(probes.revision.slice(0, 8))} of ${id}, and this is ${quoted(revision.slice(0, 8))}. Probes fit only the weights that they were trained on.`
        : `${name} holds probes of ${quoted(probes.model)}, not of ${id}. Choose that model, and drop them again.`,
    );
  }
  if (taskKey(probes) !== taskKey(task)) {
    throw new UserError(
      `${name} holds probes for ${taskPhrase(probes)}, not for ${taskPhrase(task)}. Choose that, and drop them again.`,
    );
  }
  if (Object.keys(parseProbes(probes, manifest, name)).length === 0) throw new UserError(`${name} holds no probes.`);
  return { ...probes, model: id };
}
