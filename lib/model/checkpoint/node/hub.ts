import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../../../base/errors.ts";
import { isPassingStatus } from "../../../base/http-status.ts";
import { parseWith } from "../../../base/parse.ts";
import type { OnProgress } from "../../../base/progress.ts";
import { ConnectionError, type Download, downloadFile, HttpError } from "../../../node/download.ts";
import { readJson } from "../../../node/files.ts";
import { errataHome } from "../../../node/home.ts";
import { hasWeights } from "../folder.ts";
import type { HubCheckpoint } from "../hub-checkpoint.ts";
import { findInHubCache, takeFromHubCache } from "./hub-cache.ts";
import { hubEndpoint, hubToken, isTokenWithheld } from "./hub-settings.ts";

const commitSchema = z.object({ sha: z.string().regex(/^[0-9a-f]{40}$/) });

const treeSchema = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.int(),
    oid: z.string().optional(),
    lfs: z.object({ oid: z.string() }).nullish(),
  }),
);

function hasStatus(error: unknown, ...statuses: number[]): error is HttpError {
  return error instanceof HttpError && statuses.includes(error.status);
}

/** The hub may refuse an expired token even for a public file, so a 401 gets one more try without it. */
async function downloadFromHub(address: string, download: Omit<Download, "url" | "headers">): Promise<void> {
  const [url, token] = [`${hubEndpoint()}/${address}`, hubToken()];
  try {
    await downloadFile({ ...download, url, headers: token ? { authorization: `Bearer ${token}` } : {} });
  } catch (error) {
    if (!token || !hasStatus(error, 401)) throw error;
    await downloadFile({ ...download, url });
  }
}

function tokenRemedy({ status }: HttpError): string {
  if (isTokenWithheld())
    return "No token was sent, since HF_HUB_DISABLE_IMPLICIT_TOKEN is set: unset it to send yours.";
  const remedy = "Set HF_TOKEN to a token that may read it, or run hf auth login.";
  return status === 401 && hubToken() ? `The hub refused your token, which may have expired. ${remedy}` : remedy;
}

async function askHub<T>(schema: z.ZodType<T>, path: string, onProgress?: OnProgress): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), "errata-hub-"));
  try {
    const reply = join(scratch, "the list of files");
    // The reply is too short for a bar of its own, but a wait for it is told.
    const onWait: OnProgress = (progress) => progress.unit === "items" && onProgress?.(progress);
    await downloadFromHub(`api/models/${path}`, { path: reply, onProgress: onWait });
    const json = await readJson(reply).catch((cause: unknown) => {
      throw new UserError(`The hub's reply about ${path} is not JSON. Check HF_ENDPOINT and any proxy.`, { cause });
    });
    return parseWith(schema, json, `The hub's reply about ${path}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/**
 * The commit that a branch, tag or commit of a repository stands for, and the files at its top level. If the hub is out
 * of reach, its shared cache answers.
 */
export async function findOnHub(
  repository: string,
  reference = "main",
  onProgress?: OnProgress,
): Promise<HubCheckpoint> {
  try {
    const { sha } = await askHub(commitSchema, `${repository}/revision/${encodeURIComponent(reference)}`, onProgress);
    const entries = await askHub(treeSchema, `${repository}/tree/${sha}`, onProgress);
    const files = entries
      .filter(({ type }) => type === "file")
      .map(({ path, size, oid, lfs }) => [path, { bytes: size, ...(lfs ? { sha256: lfs.oid } : { gitId: oid }) }]);
    return { repository, revision: sha, files: Object.fromEntries(files) };
  } catch (error) {
    if (error instanceof ConnectionError || (error instanceof HttpError && isPassingStatus(error.status))) {
      const cached = await findInHubCache(repository, reference);
      if (cached && hasWeights(Object.keys(cached.files))) return cached;
    }
    // To a stranger, the hub answers alike for a private model and for none.
    if (!hasStatus(error, 401, 403, 404)) throw error;
    const name = reference === "main" ? repository : `${repository}@${reference}`;
    throw new UserError(
      `${name} is not a folder, and on the hub it is unknown or private (the answer was ${error.status}). ` +
        `Check the spelling. ${tokenRemedy(error)}`,
      { cause: error },
    );
  }
}

export function downloadFolder({ repository, revision }: Omit<HubCheckpoint, "files">): string {
  return join(errataHome(), "checkpoints", repository.replace("/", "--"), revision);
}

/** Gets what is missing of a checkpoint, from the hub's shared cache or else the hub, and gives its folder. */
export async function downloadCheckpoint(checkpoint: HubCheckpoint, onProgress?: OnProgress): Promise<string> {
  const { repository, revision, files } = checkpoint;
  const folder = downloadFolder(checkpoint);
  for (const [name, { bytes, sha256 }] of Object.entries(files)) {
    const path = join(folder, name);
    await takeFromHubCache(checkpoint, name, path);
    try {
      await downloadFromHub(`${repository}/resolve/${revision}/${name}`, { path, bytes, sha256, onProgress });
    } catch (error) {
      if (!hasStatus(error, 401, 403)) throw error;
      const remedy = `If ${repository} is gated, accept its terms on the hub. ${tokenRemedy(error)}`;
      throw new UserError(`${error.message} ${remedy}`, { cause: error });
    }
  }
  return folder;
}
