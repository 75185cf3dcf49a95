import { createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { EnvHttpProxyAgent } from "undici";
import { messageOf, UserError } from "../errors.ts";
import type { OnProgress } from "../progress.ts";
import { fileChecksum, fileError } from "./files.ts";
import { withLock } from "./lock.ts";

export interface Download {
  url: string;
  path: string;
  sha256?: string;
  bytes?: number;
  headers?: Record<string, string>;
  onProgress?: OnProgress;
}

/** The host answered, but not with the file. */
export class HttpError extends UserError {
  constructor(
    url: string,
    readonly status: number,
  ) {
    const isPassing = status === 429 || status >= 500;
    super(`Cannot download ${url}: the host answered ${status}.${isPassing ? " Try again in a while." : ""}`);
  }
}

/** undici reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY. The hub's own clients also fall back on ALL_PROXY. */
function proxyOptions(): EnvHttpProxyAgent.Options {
  const variable = (name: string): string | undefined => process.env[name] || process.env[name.toUpperCase()];
  const proxy = (scheme: string): string | undefined => {
    const address = variable(`${scheme}_proxy`) || variable("all_proxy");
    return address && !address.includes("://") ? `http://${address}` : address;
  };
  return { httpProxy: proxy("http"), httpsProxy: proxy("https"), proxyTunnel: false };
}

/** Appends what `partial` still lacks. */
async function fetchRest({ url, path, bytes, headers, onProgress }: Download, partial: string): Promise<void> {
  const held = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  const resume = bytes !== undefined && held > 0 && held < bytes;
  // It is slow to load, and most commands download nothing.
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent(proxyOptions());
  try {
    const response = await fetch(url, {
      dispatcher,
      headers: { ...headers, ...(resume && { range: `bytes=${held}-` }) },
    });
    if (!response.ok || !response.body) throw new HttpError(url, response.status);
    let done = response.status === 206 ? held : 0;
    const total = bytes ?? Number(response.headers.get("content-length"));
    const file = createWriteStream(partial, { flags: done > 0 ? "a" : "w" });
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          onProgress?.({ stage: `Downloading ${basename(path)}`, done: (done += chunk.length), total, unit: "bytes" });
          yield chunk;
        }
      },
      file,
    );
  } finally {
    await dispatcher.destroy();
  }
}

/** Fetches a file unless it is there. It takes its name only when whole and verified; a cut download is resumed. */
export async function downloadFile(download: Download): Promise<void> {
  const { url, path, sha256 } = download;
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) =>
    Promise.reject(fileError(`write ${path}`, error)),
  );
  await withLock(path, async () => {
    if (existsSync(path)) return;
    const partial = `${path}.part`;
    try {
      await fetchRest(download, partial);
    } catch (error) {
      if (error instanceof UserError) throw error;
      if ((error as NodeJS.ErrnoException).syscall) throw fileError(`write ${path}`, error);
      const cause = messageOf((error as Error).cause ?? error);
      throw new UserError(`Cannot download ${url}: ${cause}. Run the command again to go on.`, { cause: error });
    }
    if (sha256 && (await fileChecksum(partial)) !== sha256) {
      await rm(partial);
      throw new UserError(`${url} came with the wrong checksum and was discarded. Run the command again to retry.`);
    }
    await rename(partial, path);
  });
}
