import { UserError } from "../../base/errors.ts";
import { DEFAULT_MODEL } from "../../model/checkpoint/default-model.ts";
import { loadModel } from "../../model/model.ts";
import { listLearned, localPath } from "../../model/node/catalog.ts";
import type { DefaultPackOptions } from "../../model/node/default-pack.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { requirePack } from "../../model/node/require-pack.ts";
import { nodeRuntime } from "../../model/node/runtime.ts";
import { chooseProbes } from "../../model/pack/catalog.ts";
import { taggerPath } from "../../model/pack/layout.ts";
import { variantId } from "../../model/pack/variant.ts";
import { chooseTask, forTask } from "../../model/task.ts";
import { readJson } from "../../node/files.ts";
import { packagePath } from "../../node/home.ts";
import { parseProbes, parseProbesFor, type ProbeFile, type ProbeSet } from "../../probes/probe-file.ts";
import { knownLanguage, LANGUAGES } from "../../text/languages.ts";
import { parseTagger, type Tagger } from "../../text/tagger/tagger.ts";
import type { Setup } from "../setup.ts";
import { statisticsStore } from "./statistics-store.ts";

export interface OpenOptions extends DefaultPackOptions {
  /** A model's id. If left out, t5-small, which is downloaded and built on first use. */
  model?: string;
  /** A fine-tuned variant of the model, such as `noise-prep`. If left out, the model as it came. */
  variant?: string;
  /** Language codes. If left out, English where the model has it, and the model's first target. */
  source?: string;
  target?: string;
  /** A saved set's name, what `trainProbes` gave, or false for none. If left out, the model's own, if it has any. */
  probes?: string | ProbeFile | false;
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
}

export async function openTagger(language: string): Promise<Tagger> {
  if (!knownLanguage(language))
    throw new UserError(`The source language is ${LANGUAGES.join(" or ")}, not "${language}".`);
  return parseTagger(await readJson(packagePath("public", taggerPath(language))));
}

export async function openSetup(options: OpenOptions = {}): Promise<Setup> {
  const { model = DEFAULT_MODEL, precision = "int8", models = new ModelFolder() } = options;
  const id = variantId(model, options.variant);
  await requirePack(models, id, options);
  const manifest = await models.manifest(id, precision);
  const task = chooseTask(manifest, options);

  async function readProbes(name?: string | ProbeFile): Promise<ProbeSet> {
    if (typeof name === "object") return parseProbesFor(name, manifest, task);
    const found = chooseProbes(forTask(listLearned(models, "probes", id), task), name);
    const path = found && localPath(models, found.path);
    return path ? parseProbes(await readJson(path), manifest, path) : {};
  }

  return {
    task,
    probes: options.probes === false ? {} : await readProbes(options.probes),
    tagger: await openTagger(task.source),
    statistics: statisticsStore(models, manifest, task),
    model: await loadModel(manifest, models.read, await nodeRuntime()),
  };
}
