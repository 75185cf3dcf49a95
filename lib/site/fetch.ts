import { messageOf } from "../base/errors.ts";
import { unzipped } from "../base/gzip.ts";
import { isPassingStatus } from "../base/http-status.ts";
import { HELD_MOUNT } from "../model/pack/layout.ts";
import { browserStore } from "./hub/browser-store.ts";

const isWhole = (path: string): boolean => /^https?:/.test(path);

/** Every address on the site comes from here, since it may live under a sub-path. A whole address stays as it is. */
export function siteUrl(path: string): string {
  return isWhole(path) ? path : `${process.env.NEXT_PUBLIC_BASE_PATH ?? ""}/${path}`;
}

/** A file of the site did not arrive. Neither the input nor the back end is at fault, and trying again may help. */
export class DownloadError extends Error {
  override readonly name: string = "DownloadError";
  /** The connection failed or the host was busy, so the same request may succeed in a moment. */
  readonly mayPass: boolean;

  constructor(message: string, options?: ErrorOptions & { mayPass?: boolean }) {
    super(message, options);
    this.mayPass = options?.mayPass ?? false;
  }
}

export interface FetchOptions {
  /** In place of the browser's own reading, which tells of no progress. */
  read?: (body: ReadableStream<Uint8Array>) => Promise<Uint8Array>;
  /** If left out, the browser asks the host whether its copy is current. */
  cache?: RequestCache;
}

async function readHeld(key: string): Promise<Uint8Array> {
  const bytes = await browserStore.read(key).catch(() => undefined);
  if (bytes) return bytes;
  throw new DownloadError(`This browser no longer holds ${key}: it was removed, or cleared to make room.`);
}

export async function fetchBytes(path: string, { read, cache = "no-cache" }: FetchOptions = {}): Promise<Uint8Array> {
  if (path.startsWith(HELD_MOUNT)) return readHeld(path.slice(HELD_MOUNT.length));
  let isBusy = false;
  try {
    const response = await fetch(new URL(siteUrl(path), location.origin), { cache });
    isBusy = isPassingStatus(response.status);
    if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
    // Hosts of single-page sites answer 200 with their index page for any file that they lack.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error("the host sent a web page in its place, so the file is probably missing");
    }
    return read ? await read(response.body) : new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    const isCut = error instanceof TypeError;
    // A browser does not tell a refusal by CORS from a failure.
    const cors = isWhole(path) ? ", or its host does not allow this origin by CORS" : "";
    const cause = isCut ? `the connection failed or was cut${cors}` : messageOf(error);
    throw new DownloadError(`Could not download ${path}: ${cause}.`, { cause: error, mayPass: isCut || isBusy });
  }
}

/** Fetches JSON and gives it to `parse`. A file that cannot be read is a fault of the site too. */
export async function fetchParsed<T>(path: string, parse: (json: unknown) => T): Promise<T> {
  const bytes = await fetchBytes(path);
  try {
    return parse(JSON.parse(new TextDecoder().decode(await unzipped(bytes, "it"))));
  } catch (error) {
    const cause =
      error instanceof SyntaxError
        ? "it is damaged or cut short. If trying again does not help, the site must be exported and uploaded again."
        : messageOf(error);
    throw new DownloadError(`Could not use ${path}: ${cause}`, { cause: error });
  }
}
