import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../errors.ts";
import type { Precision } from "../pack/manifest.ts";
import { parseWith } from "../parse.ts";
import type { OnProgress } from "../progress.ts";
import { OFFLINE_LIST_PATH, type OfflineList, SERVICE_WORKER_PATH } from "../web/offline-list.ts";
import { RUNTIME_MOUNT } from "../web/runtime-files.ts";
import { exportedTagger } from "./divergence-site.ts";
import { compress, PACK_FILE, SHRINKS_WELL } from "./compress.ts";
import { readBytes, readJson, writeWhole } from "./files.ts";
import { packagePath } from "./home.ts";
import type { ModelFolder } from "./model-folder.ts";
import { modelFiles, pageFiles, type Site, textFile } from "./site.ts";

export interface ExportOptions {
  models: ModelFolder;
  ids: readonly string[];
  precision: Precision;
  /** As `normalizeBase` gives it. */
  base: string;
  /** The folder of a divergence tagger. If left out, the site has none. */
  tagger?: string;
  onProgress?: OnProgress;
}

/** Lists what an export wrote, so that the next one into the folder removes those files and no others. */
const RECORD_PATH = ".errata-export.json";
const recordSchema = z.array(z.string().regex(/^(?!\/|.*(\.\.\/|\\))/));

/** The files of an earlier export. A folder that holds something else is refused. */
export async function earlierExport(folder: string): Promise<string[]> {
  const record = join(folder, RECORD_PATH);
  if (existsSync(record)) return parseWith(recordSchema, await readJson(record), record);
  const found = existsSync(folder) && statSync(folder);
  if (found && (!found.isDirectory() || readdirSync(folder).some((name) => name !== ".git"))) {
    throw new UserError(`${folder} is neither an empty folder nor an earlier export. Choose another.`);
  }
  return [];
}

async function offlineList(site: Site): Promise<OfflineList> {
  const hash = createHash("sha256");
  const paths: string[] = [];
  for (const [path, read] of site) {
    // The page caches weights by itself, and only the runtime that it uses.
    if (PACK_FILE.test(path)) continue;
    hash.update(await read());
    if (!path.startsWith(RUNTIME_MOUNT) && !/404|_not-found/.test(path)) paths.push(path.replace(/index\.html$/, ""));
  }
  return { checksum: hash.digest("hex"), paths };
}

/** Writes the dashboard with the chosen models, for any static host. Gives the bytes written. */
export async function exportSite(folder: string, options: ExportOptions): Promise<number> {
  const { models, ids, precision, base, tagger, onProgress } = options;
  const earlier = await earlierExport(folder);
  const site: Site = new Map([...pageFiles(base), ...(await modelFiles(models, { ids, precision }))]);
  site.set(OFFLINE_LIST_PATH, textFile(JSON.stringify(await offlineList(site))));
  // After the list, since these are fetched only when their page is opened.
  for (const [path, read] of await exportedTagger(models, tagger, { precision, onProgress })) site.set(path, read);
  site.set(SERVICE_WORKER_PATH, () => readBytes(packagePath("dist/workers/offline.js")));
  // For a host that compresses nothing itself, but sends the `.gz` beside a file. Weights would double the site.
  for (const [path, read] of [...site])
    if (SHRINKS_WELL.test(path)) site.set(`${path}.gz`, async () => compress(path, await read()));
  // Without it, GitHub Pages leaves out folders that start with an underscore.
  site.set(".nojekyll", textFile(""));

  const record = (paths: Iterable<string>): Promise<void> =>
    writeWhole(join(folder, RECORD_PATH), JSON.stringify([...new Set(paths)]));
  await record([...earlier, ...site.keys()]);
  let bytes = 0;
  let done = 0;
  for (const [path, read] of site) {
    const content = await read();
    await writeWhole(join(folder, path), content);
    bytes += content.length;
    onProgress?.({ stage: "Writing the site", done: ++done, total: site.size, unit: "items" });
  }
  for (const path of earlier) if (!site.has(path)) await rm(join(folder, path), { force: true });
  await record(site.keys());
  return bytes;
}
