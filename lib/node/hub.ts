import { existsSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../errors.ts";
import { parseWith } from "../parse.ts";
import type { OnProgress } from "../progress.ts";
import { downloadFile, HttpError } from "./download.ts";
import { readJson } from "./files.ts";
import { errataHome } from "./home.ts";

export interface HubCheckpoint {
  repository: string;
  revision: string;
  /** The hub gives a checksum for large files only. */
  files: Record<string, { bytes: number; sha256?: string }>;
}

const commitSchema = z.object({ sha: z.string().regex(/^[0-9a-f]{40}$/) });

const treeSchema = z.array(
  z.object({ type: z.string(), path: z.string(), size: z.int(), lfs: z.object({ oid: z.string() }).nullish() }),
);

/** HF_TOKEN, or else the token that `hf auth login` saved. */
function hubToken(): string | undefined {
  const { HF_TOKEN, HF_TOKEN_PATH, HF_HOME, XDG_CACHE_HOME } = process.env;
  const hubHome = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  const saved = HF_TOKEN_PATH || join(hubHome, "token");
  return (HF_TOKEN || (existsSync(saved) ? readFileSync(saved, "utf8") : "")).trim() || undefined;
}

function hubRequest(path: string): { url: string; headers: Record<string, string> } {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const token = hubToken();
  return { url: `${endpoint}/${path}`, headers: token ? { authorization: `Bearer ${token}` } : {} };
}

function hasStatus(error: unknown, ...statuses: number[]): error is HttpError {
  return error instanceof HttpError && statuses.includes(error.status);
}

async function askHub<T>(schema: z.ZodType<T>, path: string): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), "errata-hub-"));
  try {
    const reply = join(scratch, "reply");
    await downloadFile({ ...hubRequest(`api/models/${path}`), path: reply });
    const json = await readJson(reply).catch((cause: unknown) => {
      throw new UserError(`The hub's reply about ${path} is not JSON. Check HF_ENDPOINT and any proxy.`, { cause });
    });
    return parseWith(schema, json, `The hub's reply about ${path}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** The commit that a branch, tag or commit of a repository stands for, and the files at its top level. */
export async function findOnHub(repository: string, reference = "main"): Promise<HubCheckpoint> {
  try {
    const { sha } = await askHub(commitSchema, `${repository}/revision/${encodeURIComponent(reference)}`);
    const entries = (await askHub(treeSchema, `${repository}/tree/${sha}`)).filter(({ type }) => type === "file");
    const files = entries.map(({ path, size, lfs }) => [path, { bytes: size, sha256: lfs?.oid }]);
    return { repository, revision: sha, files: Object.fromEntries(files) };
  } catch (error) {
    // To a stranger, the hub answers alike for a private model and for none.
    if (!hasStatus(error, 401, 403, 404)) throw error;
    const name = reference === "main" ? repository : `${repository}@${reference}`;
    throw new UserError(
      `${name} is not a folder, and on the hub it is unknown or private (the answer was ${error.status}). ` +
        "Check the spelling, or set HF_TOKEN to a token that may read it.",
      { cause: error },
    );
  }
}

export function downloadFolder({ repository, revision }: Omit<HubCheckpoint, "files">): string {
  return join(errataHome(), "checkpoints", repository.replace("/", "--"), revision);
}

/** Downloads what is missing of a checkpoint, and gives its folder. */
export async function downloadCheckpoint(checkpoint: HubCheckpoint, onProgress?: OnProgress): Promise<string> {
  const { repository, revision, files } = checkpoint;
  const folder = downloadFolder(checkpoint);
  for (const [name, file] of Object.entries(files)) {
    const request = hubRequest(`${repository}/resolve/${revision}/${name}`);
    await downloadFile({ ...request, path: join(folder, name), ...file, onProgress }).catch((error: unknown) => {
      if (!hasStatus(error, 401, 403)) throw error;
      const remedy = `If ${repository} is gated, accept its terms on the hub. Check HF_TOKEN.`;
      throw new UserError(`${error.message} ${remedy}`, { cause: error });
    });
  }
  return folder;
}
