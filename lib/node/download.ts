import { existsSync, statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry, { AbortError } from "p-retry";
import type { EnvHttpProxyAgent } from "undici";
import { messageOf, UserError } from "../base/errors.ts";
import { askedWait, isPassingStatus } from "../base/http-status.ts";
import type { OnProgress } from "../base/progress.ts";
import { fileChecksum, fileError } from "./files.ts";
import { withLock } from "./lock.ts";

export interface Download {
  url: string;
  path: string;
  sha256?: string;
  bytes?: number;
  headers?: Record<string, string>;
  onProgress?: OnProgress;
  /** The wait before the first retry, which then doubles up to eight times this. A second if left out. */
  firstWaitMs?: number;
}

/** As many as the hub's own client makes, with the same waits. */
const RETRIES = 5;
/** The hub counts requests over five minutes. A host that asks for more patience than this is not waited for. */
const LONGEST_WAIT_SECONDS = 600;
/** A body that stalls for this long counts as cut. */
const STALL_MS = 60_000;

/** A connection that was made and lost, or that timed out. */
const CUT = /^(ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH|(BODY|HEADERS)_TIMEOUT))$/;

/** The host answered, but not with the file. */
export class HttpError extends UserError {
  constructor(
    url: string,
    readonly status: number,
    /** How long the host asked to be left alone. */
    readonly waitSeconds: number = 0,
  ) {
    const when = waitSeconds > 0 ? `${Math.ceil(waitSeconds / 60)} min` : "a while";
    super(
      `Cannot download ${url}: the host answered ${status}.${isPassingStatus(status) ? ` Try again in ${when}.` : ""}`,
    );
  }
}

/** The host was not reached, or not to the end of the file. */
export class ConnectionError extends UserError {
  readonly wasCut: boolean;

  constructor(url: string, error: unknown) {
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    // An attempt on several addresses fails with a code and no message.
    super(`Cannot download ${url}: ${messageOf(cause) || cause.code}. Run the command again to go on.`, { cause });
    this.wasCut = CUT.test(cause.code ?? "");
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

const lengthOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Appends what `partial` still lacks. */
async function fetchRest({ url, path, bytes, headers, onProgress }: Download, partial: string): Promise<void> {
  const held = lengthOf(partial);
  const resume = bytes !== undefined && held > 0 && held < bytes;
  // It is slow to load, and most commands download nothing.
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent({ ...proxyOptions(), bodyTimeout: STALL_MS });
  try {
    const response = await fetch(url, {
      dispatcher,
      headers: { ...headers, ...(resume && { range: `bytes=${held}-` }) },
    });
    if (!response.ok || !response.body) throw new HttpError(url, response.status, askedWait(response.headers));
    let done = response.status === 206 ? held : 0;
    const total = bytes ?? Number(response.headers.get("content-length"));
    const file = await open(partial, done > 0 ? "a" : "w");
    try {
      for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
        await file.appendFile(chunk);
        onProgress?.({ stage: `Downloading ${basename(path)}`, done: (done += chunk.length), total, unit: "bytes" });
      }
    } finally {
      await file.close();
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw (error as NodeJS.ErrnoException).syscall
      ? fileError(`write ${path}`, error)
      : new ConnectionError(url, error);
  } finally {
    await dispatcher.destroy();
  }
}

/** Tries again after a busy answer or a cut. The count starts anew whenever a resumable file has grown. */
async function fetchPatiently(download: Download, partial: string): Promise<void> {
  const { path, bytes, onProgress, firstWaitMs = 1000 } = download;
  let longest = lengthOf(partial);
  // A host that was never reached is most often out of reach for good, and the user should hear of it at once.
  let wasReached = false;

  /** Gives whether the file is whole; false if it was cut, but got further than before. */
  async function attempt(): Promise<boolean> {
    try {
      await fetchRest(download, partial);
      return true;
    } catch (error) {
      const isCut = error instanceof ConnectionError && (wasReached || error.wasCut);
      const isBusy =
        error instanceof HttpError && isPassingStatus(error.status) && error.waitSeconds <= LONGEST_WAIT_SECONDS;
      if (!isCut && !isBusy) throw new AbortError(error as Error);
      wasReached = true;
      if (bytes === undefined || lengthOf(partial) <= longest) throw error;
      longest = lengthOf(partial);
      return false;
    }
  }

  async function onFailedAttempt(error: Error & { attemptNumber: number }): Promise<void> {
    if (error.attemptNumber > RETRIES) return;
    const seconds = error instanceof HttpError ? Math.ceil(error.waitSeconds) : 0;
    const cause = error instanceof HttpError ? `The host answered ${error.status}` : "The connection was cut";
    const stage = `${cause}. Asking for ${basename(path)} again${seconds > 0 ? ` in ${seconds} s` : ""}`;
    onProgress?.({ stage, done: error.attemptNumber, total: RETRIES, unit: "items" });
    await sleep(1000 * seconds);
  }

  const options = { retries: RETRIES, minTimeout: firstWaitMs, maxTimeout: 8 * firstWaitMs, onFailedAttempt };
  for (let isWhole = false; !isWhole;) isWhole = await pRetry(attempt, options);
}

/** What is wrong with a file that has arrived, if anything is. */
async function faultOf(partial: string, { sha256, bytes }: Download): Promise<string | undefined> {
  if (sha256) return (await fileChecksum(partial)) === sha256 ? undefined : "checksum";
  return bytes === undefined || lengthOf(partial) === bytes ? undefined : "length";
}

/** Makes a file unless it is there. Of several processes that want it, one makes it and the others wait. */
export async function makeOnce(path: string, make: () => Promise<void>): Promise<void> {
  if (existsSync(path)) return;
  try {
    await mkdir(dirname(path), { recursive: true });
    await withLock(path, async () => (existsSync(path) ? undefined : make()));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? fileError(`write ${path}`, error) : error;
  }
}

/** Fetches a file unless it is there. It takes its name only when whole and verified; a cut download is resumed. */
export function downloadFile(download: Download): Promise<void> {
  const { url, path } = download;
  return makeOnce(path, async () => {
    const partial = `${path}.part`;
    await fetchPatiently(download, partial);
    const fault = await faultOf(partial, download);
    if (fault) {
      await rm(partial);
      throw new UserError(`${url} came with the wrong ${fault} and was discarded. Run the command again to retry.`);
    }
    await rename(partial, path);
  });
}
