import { create } from "zustand";
import type { PackChoice } from "../worker/worker-host.ts";
import { copySite, offlineList } from "./site-copy.ts";
import { labSupervisor } from "./supervisors.ts";

export const useOffline = create<{ ready: boolean }>(() => ({ ready: false }));

const started = new Set<string>();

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
    (list) => !!list && copySite({ ...list, paths: [...list.paths, ...(list.byModel[model] ?? [])] }, status.backend),
  );
  useOffline.setState({ ready: await copied.catch(() => false) });
}
