import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { UserError } from "../../base/errors.ts";
import { PUBLIC_CORPORA } from "../../corpus/public.ts";
import { EXPERIMENT_KINDS, shippedExperimentPath } from "../../divergence/experiment/experiment-file.ts";
import { PUBLIC_HUB } from "../../model/checkpoint/hub-checkpoint.ts";
import { localPath, readCatalog } from "../../model/node/catalog.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { decoderFiles } from "../../model/pack/decoder-manifest.ts";
import { decoderPath, filePath, INDEX_PATH, manifestPath, MODELS_MOUNT, taggerPath } from "../../model/pack/layout.ts";
import { allFiles, type Precision } from "../../model/pack/manifest.ts";
import { readBytes } from "../../node/files.ts";
import { packagePath } from "../../node/home.ts";
import { LANGUAGES } from "../../text/languages.ts";
import { BASE_PLACEHOLDER } from "../base-path.ts";
import { OFFLINE_LIST_PATH, type OfflineList } from "../offline-list.ts";
import { RUNTIME_FILES, RUNTIME_MOUNT } from "../runtime-files.ts";

/** Every file of a site, by its path below the root. Nothing else is ever served or exported. */
export type Site = Map<string, () => Promise<Uint8Array>>;

export const textFile = (text: string) => async (): Promise<Uint8Array> => new TextEncoder().encode(text);

/** `/lab/demo` from any way of writing it, and nothing for the root. */
export function normalizeBase(base: string): string {
  const parts = base.split("/").filter(Boolean);
  // The base is written into scripts and styles as it is, so it must need no escaping.
  if (!parts.every((part) => /^[\w~-][\w.~-]*$/.test(part))) {
    throw new UserError(`"${base}" is not a base path. Write it as /sub/path, in letters, digits, dots and dashes.`);
  }
  return parts.map((part) => `/${part}`).join("");
}

/** The built pages, the experiments' results, the everyday sentences and the runtime. */
export function pageFiles(base: string): Site {
  const built = packagePath("out");
  if (!existsSync(join(built, "index.html"))) throw new UserError("The site is not built. Run `npm run build`.");
  const site: Site = new Map([
    [OFFLINE_LIST_PATH, textFile(JSON.stringify({ checksum: "", paths: [], byModel: {} } satisfies OfflineList))],
  ]);
  for (const entry of readdirSync(built, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    const path = relative(built, file).split(sep).join("/");
    // What Next copied from public/ is listed with its model. Text is for its router, which is unused.
    if (!entry.isFile() || /\.(json|gz|txt|safetensors)$/.test(path)) continue;
    site.set(path, async () => {
      const bytes = await readBytes(file);
      if (!/\.(html|js|css)$/.test(path)) return bytes;
      return new TextEncoder().encode(new TextDecoder().decode(bytes).replaceAll(BASE_PLACEHOLDER, base));
    });
  }
  for (const path of [...EXPERIMENT_KINDS.map(shippedExperimentPath), PUBLIC_CORPORA.everyday.shipped!])
    site.set(path, () => readBytes(packagePath("public", path)));
  const runtime = dirname(createRequire(import.meta.url).resolve("onnxruntime-web"));
  for (const name of Object.values(RUNTIME_FILES).flatMap(Object.values<string>)) {
    site.set(RUNTIME_MOUNT + name, () => readBytes(join(runtime, name)));
  }
  return site;
}

interface ModelSelection {
  /** If left out, all. */
  ids?: readonly string[];
  /** If left out, each that a model has. */
  precision?: Precision;
  /** Variants that are not ready, whatever of them is on disk. */
  building?: string[];
  /** Tells a page that it may ask for the models that come with Errata. */
  buildsOnRequest?: boolean;
  /** Leaves out the rows of the user's own studies, which hold their whole corpora. */
  hidesOwnRows?: boolean;
  /** The hub that a page may add models from, or null for none. If left out, huggingface.co. */
  hub?: string | null;
}

/** The models' packs, decoders, probes, studies and their rows, word statistics and taggers, with their index. */
export async function modelFiles(
  models: ModelFolder,
  {
    ids = models.ids(),
    precision: only,
    building = [],
    buildsOnRequest = false,
    hidesOwnRows,
    hub = PUBLIC_HUB,
  }: ModelSelection = {},
): Promise<Site> {
  const ready = ids.filter((id) => !building.includes(id));
  const catalog = { ...(await readCatalog(models, ready)), building, buildsOnRequest, hub };
  for (const model of catalog.models) {
    if (only) model.precisions = [only];
    if (hidesOwnRows) for (const study of model.studies) if (study.rows?.startsWith(MODELS_MOUNT)) delete study.rows;
    model.decoders = model.decoders.filter((precision) => model.precisions.includes(precision));
  }
  // A model that a page adds may read any language, and be one that comes with Errata.
  const paths: string[] = hub ? LANGUAGES.map(taggerPath) : [];
  for (const model of catalog.available) {
    if (!hub) Object.assign(model, { probes: [], statistics: [] });
    paths.push(...[...model.probes, ...model.statistics].map(({ path }) => path));
  }
  for (const { studies } of [...catalog.models, ...catalog.available])
    paths.push(...studies.flatMap(({ path, rows }) => (rows ? [path, rows] : [path])));
  for (const { id, precisions, decoders, sources, probes, statistics } of catalog.models) {
    paths.push(...sources.map(taggerPath), ...[...probes, ...statistics].map(({ path }) => path));
    for (const precision of precisions) {
      const files = allFiles(await models.manifest(id, precision)).map(filePath);
      paths.push(...[manifestPath(id, precision), ...files].map((path) => MODELS_MOUNT + path));
    }
    for (const precision of decoders) {
      const files = decoderFiles(await models.decoderManifest(id, precision)).map(filePath);
      paths.push(...[decoderPath(id, precision), ...files].map((path) => MODELS_MOUNT + path));
    }
  }
  const site: Site = new Map(paths.map((path) => [path, () => readBytes(localPath(models, path))]));
  return site.set(MODELS_MOUNT + INDEX_PATH, textFile(JSON.stringify(catalog)));
}
