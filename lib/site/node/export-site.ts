import { createHash } from "node:crypto";
import { parseJson } from "../../base/parse.ts";
import type { OnProgress } from "../../base/progress.ts";
import { PUBLIC_CORPORA } from "../../corpus/public.ts";
import { shippedModel } from "../../model/checkpoint/shipped-models.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { parseCatalog } from "../../model/pack/catalog.ts";
import { EXPLORER_SUFFIX, INDEX_PATH, MODELS_MOUNT, taggerPath } from "../../model/pack/layout.ts";
import type { Precision } from "../../model/pack/manifest.ts";
import { readBytes } from "../../node/files.ts";
import { packagePath } from "../../node/home.ts";
import { LANGUAGES } from "../../text/languages.ts";
import { OFFLINE_LIST_PATH, type OfflineList, SERVICE_WORKER_PATH } from "../offline-list.ts";
import { RUNTIME_MOUNT } from "../runtime-files.ts";
import { builderScripts } from "./builder-scripts.ts";
import { compress, PACK_FILE, SHRINKS_WELL } from "./compress.ts";
import { exportedTagger } from "./divergence-site.ts";
import { replaceExport } from "./export-folder.ts";
import { modelFiles, pageFiles, type Site, textFile } from "./site.ts";

export interface ExportOptions {
  models: ModelFolder;
  ids: readonly string[];
  precision: Precision;
  /** As `normalizeBase` gives it. */
  base: string;
  /** The folder of a divergence tagger. If left out, the site has none. */
  tagger?: string;
  /** Also publishes the rows of the user's own studies. */
  rows?: boolean;
  /** Whether a visitor may add models, from the hub or a folder. If left out, they may. */
  hub?: boolean;
  /** Write into a folder that holds other files, and replace those that are in the way. */
  force?: boolean;
  onProgress?: OnProgress;
}

const PAGES_LIMIT_BYTES = 1e9;

async function offlineList(site: Site): Promise<OfflineList> {
  const hash = createHash("sha256");
  const paths: string[] = [];
  const byModel: OfflineList["byModel"] = {};
  const { models } = parseCatalog(parseJson(await site.get(MODELS_MOUNT + INDEX_PATH)!(), "The list of models"));
  const unread = LANGUAGES.filter((language) => !models.some(({ sources }) => sources.includes(language)));
  const forAdding = new Set([...unread.map(taggerPath), ...(await builderScripts(site))]);
  for (const [path, read] of site) {
    // The page caches weights by itself, and only the runtime that it uses. A study's rows wait to be asked for.
    if (PACK_FILE.test(path) || path.endsWith(EXPLORER_SUFFIX)) continue;
    hash.update(await read());
    if (forAdding.has(path)) continue;
    // Only training probes needs it.
    if (path === PUBLIC_CORPORA.everyday.shipped) continue;
    const owner = path.split("/").find((folder) => shippedModel(folder));
    if (owner) (byModel[owner] ??= []).push(path);
    else if (!path.startsWith(RUNTIME_MOUNT) && !/404|_not-found/.test(path))
      paths.push(path.replace(/index\.html$/, ""));
  }
  return { checksum: hash.digest("hex"), paths, byModel };
}

/** Writes the dashboard with the chosen models, for any static host. Gives the bytes written. */
export async function exportSite(folder: string, options: ExportOptions): Promise<number> {
  const { models, ids, precision, base, tagger, rows, hub = true, onProgress } = options;
  const site: Site = new Map([
    ...pageFiles(base),
    ...(await modelFiles(models, { ids, precision, hidesOwnRows: !rows, ...(!hub && { hub: null }) })),
  ]);
  site.set(OFFLINE_LIST_PATH, textFile(JSON.stringify(await offlineList(site))));
  // After the list, since these are fetched only when their page is opened.
  for (const [path, read] of await exportedTagger(models, tagger, { precision, onProgress })) site.set(path, read);
  site.set(SERVICE_WORKER_PATH, () => readBytes(packagePath("dist/workers/offline.js")));
  // For a host that compresses nothing itself, but sends the `.gz` beside a file. Weights would double the site.
  for (const [path, read] of [...site])
    if (SHRINKS_WELL.test(path)) site.set(`${path}.gz`, async () => compress(path, await read()));
  // Without it, GitHub Pages leaves out folders that start with an underscore.
  site.set(".nojekyll", textFile(""));

  return replaceExport(folder, site, options);
}

/** A word for the user if a site of this size is too large for GitHub Pages. */
export function sizeWarning(bytes: number): string | undefined {
  if (bytes <= PAGES_LIMIT_BYTES) return undefined;
  return (
    `At ${(bytes / 1e9).toFixed(2)} GB the site is over the 1 GB that GitHub Pages takes. ` +
    "To publish there, export fewer models, at 8 bits, or without their variants."
  );
}
