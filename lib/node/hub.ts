import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import type { PackFile } from "../pack/manifest.ts";
import type { OnProgress } from "../progress.ts";
import { downloadFile, HttpError } from "./download.ts";
import { errataHome } from "./home.ts";

export interface HubCheckpoint {
  repository: string;
  revision: string;
  files: Record<string, PackFile>;
}

/** HF_TOKEN, or else the token that `hf auth login` saved. */
function hubToken(): string | undefined {
  const { HF_TOKEN, HF_TOKEN_PATH, HF_HOME, XDG_CACHE_HOME } = process.env;
  const hubHome = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  const saved = HF_TOKEN_PATH || join(hubHome, "token");
  return (HF_TOKEN || (existsSync(saved) ? readFileSync(saved, "utf8") : "")).trim() || undefined;
}

/** Downloads what is missing of a checkpoint, and gives its folder. */
export async function downloadCheckpoint(checkpoint: HubCheckpoint, onProgress?: OnProgress): Promise<string> {
  const { repository, revision, files } = checkpoint;
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const folder = join(errataHome(), "checkpoints", repository.replace("/", "--"), revision);
  const token = hubToken();
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  for (const [name, file] of Object.entries(files)) {
    const url = `${endpoint}/${repository}/resolve/${revision}/${name}`;
    await downloadFile({ url, path: join(folder, name), ...file, headers, onProgress }).catch((error: unknown) => {
      const refused = error instanceof HttpError && [401, 403].includes(error.status);
      throw refused ? new UserError(`${error.message} Check HF_TOKEN.`, { cause: error }) : error;
    });
  }
  return folder;
}
