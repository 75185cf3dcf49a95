import { fetchParsed, siteUrl } from "../fetch.ts";
import { OFFLINE_LIST_PATH, type OfflineList, offlineListSchema, SERVICE_WORKER_PATH } from "../offline-list.ts";
import { RUNTIME_FILES, RUNTIME_MOUNT, type WebBackend } from "../runtime-files.ts";

/** Null on a site that keeps no copy. */
export async function offlineList(): Promise<OfflineList | null> {
  const list = await fetchParsed(OFFLINE_LIST_PATH, offlineListSchema.parse);
  return list.paths.length > 0 ? list : null;
}

/** Keeps a copy of the site for workers/offline.ts to fall back on. `own` are one page's further files. Gives whether there is one. */
export async function copySite(
  { checksum, paths }: OfflineList,
  backend: WebBackend,
  own: string[] = [],
): Promise<boolean> {
  await navigator.serviceWorker.register(siteUrl(SERVICE_WORKER_PATH), { type: "module" });
  // Several sites may share an origin, and so its caches.
  const prefix = `errata-site ${siteUrl("")} `;
  const cache = await caches.open(prefix + checksum);
  const runtime = Object.values(RUNTIME_FILES[backend]).map((name) => RUNTIME_MOUNT + name);
  for (const path of [...paths, ...runtime, ...own]) {
    // The checksum does not cover a page's own files.
    if (!own.includes(path) && (await cache.match(siteUrl(path)))) continue;
    const response = await fetch(siteUrl(path), { cache: "no-cache" });
    const isPage = response.headers.get("content-type")?.startsWith("text/html") ?? false;
    if (!response.ok || isPage !== /(^|\/)$/.test(path)) return false;
    await cache.put(siteUrl(path), response);
  }
  for (const name of await caches.keys())
    if (name.startsWith(prefix) && name !== prefix + checksum) await caches.delete(name);
  await navigator.serviceWorker.ready;
  return true;
}
