import type { Remote } from "comlink";
import { create } from "zustand";
import { UserError } from "../../base/errors.ts";
import type { Progress } from "../../base/progress.ts";
import { TAGGER_MANIFEST_PATH, TAGGER_STATUS_PATH, taggerStatusSchema } from "../../divergence/tagger/site-tagger.ts";
import { CORRUPTION_PATHS } from "../../model/pack/layout.ts";
import { fetchParsed } from "../fetch.ts";
import type { DivergenceDesk } from "../worker/divergence-desk.ts";
import { copySite, offlineList } from "./site-copy.ts";
import { Supervisor } from "./supervisor.ts";

const POLL_MS = 250;

export const divergenceSupervisor = new Supervisor<DivergenceDesk>(
  () => new Worker(new URL("../../../workers/divergence-desk.ts", import.meta.url)),
  async () => "wasm",
);

/** Set while the server downloads the tagger's encoder or builds its pack. */
export const useTaggerBuild = create<{ progress?: Progress }>(() => ({}));

let built: Promise<void> | null = null;

async function waitForBuild(): Promise<void> {
  try {
    for (;;) {
      const status = await fetchParsed(TAGGER_STATUS_PATH, taggerStatusSchema.parse);
      if (status.state === "ready") return;
      if (status.state === "unavailable") throw new UserError(status.reason);
      useTaggerBuild.setState({ progress: status.progress });
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } finally {
    useTaggerBuild.setState({ progress: undefined });
  }
}

export const isTaggerLoaded = (): boolean => divergenceSupervisor.useStatus.getState().phase === "ready";

/** Runs `work` in the tagger's Worker, once the site has the tagger. */
export async function withTagger<T>(work: (desk: Remote<DivergenceDesk>) => Promise<T>): Promise<T> {
  try {
    await (built ??= waitForBuild()).catch((error: unknown) => {
      // A tagger that is loaded can do without the site.
      built = null;
      if (!isTaggerLoaded()) throw error;
    });
    // A site has one tagger, so this only names it.
    return await divergenceSupervisor.run({ model: "the tagger", precision: "int8" }, work);
  } catch (error) {
    // A server that was restarted serves the tagger only once it is asked again.
    built = null;
    throw error;
  }
}

export const useTaggerOffline = create<{ ready: boolean }>(() => ({ ready: false }));

let keeping = false;

/** On a published site, fetches the rest of the tagger and what the page needs with no network. It is only an extra. */
export async function keepTaggerForOffline(): Promise<void> {
  if (keeping) return;
  keeping = true;
  try {
    const list = await offlineList();
    if (!list || !(await divergenceSupervisor.ifReady((desk) => desk.storePack()))) return;
    const ready = await copySite(list, "wasm", [TAGGER_STATUS_PATH, TAGGER_MANIFEST_PATH, ...CORRUPTION_PATHS]);
    useTaggerOffline.setState({ ready });
  } catch {
    // The next result tries again.
    keeping = false;
  }
}
