import { z } from "zod";

export const OFFLINE_LIST_PATH = "offline.json";
export const SERVICE_WORKER_PATH = "offline.js";

/** What a site needs besides its packs and runtime. `errata serve` lists nothing: it is on the user's own machine. */
export const offlineListSchema = z.object({
  checksum: z.string(),
  paths: z.array(z.string()),
  /** The files of the models that come with Errata, which are kept only once their model has been used. */
  byModel: z.record(z.string(), z.array(z.string())).default({}),
});

export type OfflineList = z.infer<typeof offlineListSchema>;
