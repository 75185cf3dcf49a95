import { theOption, UserError } from "../base/errors.ts";
import { DEFAULT_MODEL } from "../model/checkpoint/default-model.ts";
import { loadModel } from "../model/model.ts";
import { chooseProbes, parseCatalog } from "../model/pack/catalog.ts";
import { parseDecoderManifest } from "../model/pack/decoder-manifest.ts";
import { decoderPath, INDEX_PATH, manifestPath, MODELS_MOUNT, taggerPath } from "../model/pack/layout.ts";
import { parseManifest, type Precision } from "../model/pack/manifest.ts";
import { variantId } from "../model/pack/variant.ts";
import { chooseTask, forTask, type NamedTask } from "../model/task.ts";
import { loadDecoder } from "../model/translate/load.ts";
import { Translator } from "../model/translate/translator.ts";
import { parseProbes, parseProbesFor, type ProbeFile, type ProbeSet } from "../probes/probe-file.ts";
import { statesInMemory } from "../probes/state-store.ts";
import type { Setup } from "../sentence/setup.ts";
import { fetchParsed } from "../site/fetch.ts";
import type { WebBackend } from "../site/runtime-files.ts";
import { PackFiles } from "../site/worker/pack-files.ts";
import { loadWebRuntime } from "../site/worker/runtime.ts";
import { parseTagger } from "../text/tagger/tagger.ts";
import { Analyzer, OWN_PROBES } from "./analyzer.ts";
import { checkArguments } from "./arguments.ts";

export interface SiteOptions extends Partial<NamedTask> {
  /** The address of a folder that `errata export` wrote. The model and the runtime come from it. */
  site: string | URL;
  /** A model's id. If left out, t5-small. */
  model?: string;
  /** A fine-tuned variant of it. If left out, the model as it came. */
  variant?: string;
  /** If left out, int8. */
  precision?: Precision;
  /** The name of a set on the site, what `trainProbes` gave, or false for none. If left out, the model's own. */
  probes?: string | ProbeFile | false;
  /** If left out, WASM. */
  backend?: WebBackend;
}

/** Loads a model from a site. Call it in a Worker, unless the page may wait for each run. */
export async function openAnalyzer(options: SiteOptions): Promise<Analyzer> {
  checkArguments({ settings: options });
  if (!options.site) throw new UserError(`Give the address of an exported site as ${theOption("site")}.`);
  const { site, model = DEFAULT_MODEL, precision = "int8", backend = "wasm", probes } = options;
  const root = new URL(String(site).replace(/\/?$/, "/"), location.href).href;
  const id = variantId(model, options.variant);
  const { models } = await fetchParsed(root + MODELS_MOUNT + INDEX_PATH, parseCatalog);
  const listed = models.find((one) => one.id === id && one.precisions.includes(precision));
  if (!listed) {
    const known = models.map((one) => `${one.id} (${one.precisions.join(", ")})`).join(", ");
    throw new UserError(`${root} has no ${id} at ${precision}. It has: ${known}.`);
  }
  const manifest = await fetchParsed(root + MODELS_MOUNT + manifestPath(id, precision), parseManifest);
  const task = chooseTask(manifest, options);
  const statistics = forTask(listed.statistics, task).find(({ name }) => name === precision);
  const { read } = new PackFiles(console.warn, root);
  const runtime = await loadWebRuntime(backend, root);

  async function loadProbes(): Promise<ProbeSet> {
    if (typeof probes === "object") return parseProbesFor(probes, manifest, task);
    const found = probes !== false && chooseProbes(forTask(listed!.probes, task), probes);
    return found ? fetchParsed(root + found.path, (json) => parseProbes(json, manifest)) : {};
  }

  const setup: Setup = {
    task,
    probes: await loadProbes(),
    tagger: await fetchParsed(root + taggerPath(task.source), parseTagger),
    statistics: statistics && { read: () => fetchParsed(root + statistics.path, (json) => json) },
    model: await loadModel(manifest, read, runtime),
  };
  return new Analyzer(setup, {
    probesName: typeof probes === "object" ? OWN_PROBES : probes || undefined,
    stateStore: statesInMemory,
    async openTranslator() {
      if (!listed.decoders.includes(precision)) throw new UserError(`${root} has no decoder for ${id}.`);
      const decoder = await fetchParsed(root + MODELS_MOUNT + decoderPath(id, precision), parseDecoderManifest);
      return new Translator(setup, await loadDecoder(decoder, read, runtime));
    },
  });
}
