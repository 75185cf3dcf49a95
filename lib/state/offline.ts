import { create } from "zustand";
import type { PackChoice } from "../web/pack-host.ts";
import { OFFLINE_LIST_PATH, offlineListSchema, SERVICE_WORKER_PATH } from "../web/offline-list.ts";
import { RUNTIME_FILES, RUNTIME_MOUNT, type WebBackend } from "../web/runtime-files.ts";
import { fetchParsed, siteUrl } from "../web/site.ts";
import { labEngine } from "./engines.ts";

export const useOffline = create<{ ready: boolean }>(() => ({ ready: false }));

const started = new Set<string>();

/** Keeps a copy of the site for workers/offline.ts to fall back on. Gives whether there is one. */
async function copySite(backend: WebBackend): Promise<boolean> {
  const { checksum, paths } = await fetchParsed(OFFLINE_LIST_PATH, offlineListSchema.parse);
  if (paths.length === 0) return false;
  await navigator.serviceWorker.register(siteUrl(SERVICE_WORKER_PATH), { type: "module" });
  // Several sites may share an origin, and so its caches.
  const prefix = `errata-site ${siteUrl("")} `;
  const cache = await caches.open(prefix + checksum);
  const runtime = Object.values(RUNTIME_FILES[backend]).map((name) => RUNTIME_MOUNT + name);
  for (const path of [...paths, ...runtime]) {
    if (await cache.match(siteUrl(path))) continue;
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

/** Once the first result is on screen, fetches all that a visit with no network would need. It is only an extra. */
export async function keepForOffline({ model, precision }: PackChoice): Promise<void> {
  const status = labEngine.useStatus.getState();
  const key = `${model} ${precision}`;
  if (status.phase !== "ready" || started.has(key)) return;
  started.add(key);
  useOffline.setState({ ready: false });
  const stored = await labEngine.ifReady((lab) => lab.storePack());
  if (stored === undefined) started.delete(key);
  if (stored) useOffline.setState({ ready: await copySite(status.backend).catch(() => false) });
}
