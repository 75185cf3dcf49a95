import { create } from "zustand";
import { BUILDS_MOUNT, type BuildStatus, buildStatusSchema } from "../../model/pack/build-status.ts";
import { siteUrl } from "../fetch.ts";
import { fetchCatalog } from "./catalog.ts";

/** By a model's id, how far the server is with it. */
export const useBuilds = create<Record<string, BuildStatus | undefined>>(() => ({}));

const ASK_AGAIN_MS = 500;

const UNREACHED: BuildStatus = {
  state: "failed",
  reason: "The server does not answer. Is errata serve still running?",
};

/** The server keeps no record of a request that it refused or never got, so its next status must not hide that. */
const refused = new Set<string>();
/** Only the answer to the latest request about a model counts. */
const latest = new Map<string, symbol>();

async function ask(id: string, method: "GET" | "POST" | "DELETE"): Promise<void> {
  const request = Symbol();
  latest.set(id, request);
  let [status, isRefused] = [UNREACHED, true];
  try {
    const response = await fetch(siteUrl(BUILDS_MOUNT + id), { method, cache: "no-store" });
    [status, isRefused] = [buildStatusSchema.parse(await response.json()), !response.ok];
    if (status.state === "ready") await fetchCatalog();
  } catch {
    status = UNREACHED;
  }
  if (method === "GET" && (latest.get(id) !== request || (refused.has(id) && status.state === "absent"))) return;
  if (method !== "GET" && isRefused) refused.add(id);
  else if (!isRefused) refused.delete(id);
  useBuilds.setState({ [id]: status });
}

export const startBuild = (id: string): Promise<void> => ask(id, "POST");
export const stopBuild = (id: string): Promise<void> => ask(id, "DELETE");

/** Follows a model's build, which any tab may start, and lists the model once it is ready. Gives the function that stops it. */
export function followBuild(id: string): () => void {
  let isFollowed = true;
  void (async () => {
    while (isFollowed) {
      await ask(id, "GET");
      await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    }
  })();
  return () => void (isFollowed = false);
}
