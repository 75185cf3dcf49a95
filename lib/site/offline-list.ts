import { z } from "zod";

export const OFFLINE_LIST_PATH = "offline.json";
export const SERVICE_WORKER_PATH = "offline.js";

/** What a site needs besides its packs and runtime. `errata serve` lists nothing: it is on the user's own machine. */
export const offlineListSchema = z.object({ checksum: z.string(), paths: z.array(z.string()) });

export type OfflineList = z.infer<typeof offlineListSchema>;
