import { create } from "zustand";
import { taggerPath } from "../../model/pack/layout.ts";
import { siteTwinOf } from "../hub/held.ts";
import type { OfflineList } from "../offline-list.ts";
import type { PackChoice } from "../worker/worker-host.ts";
import { useCatalog } from "./catalog.ts";
import { copySite, offlineList } from "./site-copy.ts";
import { labSupervisor } from "./supervisors.ts";

export const useOffline = create<{ ready: boolean }>(() => ({ ready: false }));

const started = new Set<string>();

/** What of the site only this model needs. A held one may read another language, and use a site model's probes. */
function ownPaths({ byModel }: OfflineList, id: string): string[] {
  const entry = useCatalog.getState().catalog?.models.find((model) => model.id === id);
  if (!entry?.held) return byModel[id] ?? [];
  const twin = siteTwinOf(useCatalog.getState().catalog!, entry);
  return [...entry.sources.map(taggerPath), ...((twin && byModel[twin.id]) ?? [])];
}

/** Once the first result is on screen, fetches all that a visit with no network would need. It is only an extra. */
export async function keepForOffline({ model, precision }: PackChoice): Promise<void> {
  const status = labSupervisor.useStatus.getState();
  const key = `${model} ${precision}`;
  if (status.phase !== "ready" || started.has(key)) return;
  started.add(key);
  useOffline.setState({ ready: false });
  const stored = await labSupervisor.ifReady((lab) => lab.storePack());
  if (stored === undefined) started.delete(key);
  if (!stored) return;
  const copied = offlineList().then(
    (list) => !!list && copySite({ ...list, paths: [...list.paths, ...ownPaths(list, model)] }, status.backend),
  );
  useOffline.setState({ ready: await copied.catch(() => false) });
}
