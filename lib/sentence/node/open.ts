import { chooseDirection } from "../../model/framing.ts";
import { loadModel } from "../../model/model.ts";
import { UserError } from "../../base/errors.ts";
import { chooseProbes, forDirection } from "../../model/pack/catalog.ts";
import { DEFAULT_MODEL } from "../../model/checkpoint/default-model.ts";
import { taggerPath } from "../../model/pack/layout.ts";
import { splitVariantId, variantId } from "../../model/pack/variant.ts";
import { parseProbes, type ProbeSet } from "../../probes/probe-file.ts";
import { Analyzer, type Setup } from "../analyzer.ts";
import { knownLanguage, LANGUAGES } from "../../text/languages.ts";
import { parseTagger, type Tagger } from "../../text/tagger/tagger.ts";
import { listLearned, localPath } from "../../model/node/catalog.ts";
import { addDecoderIfPossible, openAddedCheckpoint } from "../../model/node/decoder-pack.ts";
import { type DefaultPackOptions, ensureDefaultPack } from "../../model/node/default-pack.ts";
import { readJson } from "../../node/files.ts";
import { packagePath } from "../../node/home.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { nodeRuntime } from "../../model/node/runtime.ts";
import { statisticsStore } from "./statistics-store.ts";
import { ensureShippedVariant, shippedVariants, variantsOf } from "../../model/node/variants.ts";

export interface OpenOptions extends DefaultPackOptions {
  /** A model's id. If left out, t5-small, which is downloaded and built on first use. */
  model?: string;
  /** A fine-tuned variant of the model, such as `noise-prep`. If left out, the model as it came. */
  variant?: string;
  /** Language codes. If left out, English where the model has it, and the model's first target. */
  source?: string;
  target?: string;
  /** The name that `errata probe train` gave them, or false for none. If left out, the model's own, if it has any. */
  probes?: string | false;
  /** If left out, the model folder of `ERRATA_HOME` or the user's cache. */
  models?: ModelFolder;
}

/** Makes sure that the pack is there, or names what is. */
export async function requirePack(models: ModelFolder, id: string, options: DefaultPackOptions = {}): Promise<void> {
  const { precision = "int8", onProgress } = options;
  if (id === DEFAULT_MODEL) return ensureDefaultPack(models, options);
  const { model, variant } = splitVariantId(id);
  if (id !== model) {
    await requirePack(models, model, options);
    if (shippedVariants().includes(id)) return ensureShippedVariant(models, id, options);
    if (!models.ids().includes(id)) {
      const known = [model, ...variantsOf(models, model)].map((other) => splitVariantId(other).variant).join(", ");
      throw new UserError(`${model} has no variant "${variant}". It has: ${known}. Add others with errata add.`);
    }
  }
  if (!models.ids().includes(id)) {
    const known = [...new Set([DEFAULT_MODEL, ...models.ids().map((other) => splitVariantId(other).model)])].join(", ");
    throw new UserError(`There is no model "${id}". The models here are: ${known}. Add others with errata add.`);
  }
  const precisions = models.precisions(id);
  if (!precisions.includes(precision)) {
    const remedy = `Pass --precision ${precisions[0]}, or run errata add again with --precision ${precision}.`;
    throw new UserError(`${id} has no ${precision} pack. ${remedy}`);
  }
  if (id !== model) return;
  await addDecoderIfPossible(models, { id, precision, onProgress }, () =>
    openAddedCheckpoint(models, id, { offline: true }),
  );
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
  const direction = chooseDirection(manifest, options);

  async function readProbes(name?: string): Promise<ProbeSet> {
    const found = chooseProbes(forDirection(listLearned(models, "probes", id), direction), name);
    const path = found && localPath(models, found.path);
    return path ? parseProbes(await readJson(path), manifest, path) : {};
  }

  return {
    direction,
    probes: options.probes === false ? {} : await readProbes(options.probes),
    tagger: await openTagger(direction.source),
    statistics: statisticsStore(models, manifest, direction),
    model: await loadModel(manifest, models.read, await nodeRuntime()),
  };
}

/** Loads a model from this machine, ready to analyse sentences. */
export async function openAnalyzer(options: OpenOptions = {}): Promise<Analyzer> {
  return new Analyzer(await openSetup(options));
}
