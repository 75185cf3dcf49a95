import pLimit from "p-limit";
import pRetry from "p-retry";
import { checksum } from "../../base/checksum.ts";
import { filePath, MODELS_MOUNT } from "../../model/pack/layout.ts";
import type { PackFile } from "../../model/pack/manifest.ts";
import { counting } from "../counting.ts";
import { DownloadError, fetchBytes, siteUrl } from "../fetch.ts";
import { freeSeen } from "../free-seen.ts";

const CACHE_NAME = "errata-packs";

/** Enough to fill a connection. Chromium fails at about 2,000, which is the number of files in NLLB's decoder. */
export const FILES_AT_ONCE = 16;

/** Among thousands of requests one may fail by chance. The waits are short, since the page can offer another try. */
const RETRIES = { retries: 2, minTimeout: 400 };

/** A pack's files in a browser: from the cache if they are sound there, else from the site. */
export class PackFiles {
  private cache: Promise<Cache | null>;
  private canStore = true;
  private readonly inTurn = pLimit(FILES_AT_ONCE);

  /** `root` is the address of another site than the page's own. */
  constructor(
    private readonly warn: (message: string) => void,
    private readonly root = "",
  ) {
    // `caches` is not even defined on plain http.
    this.cache = (async () => caches.open(CACHE_NAME))().catch(() => {
      warn("This browser gives the page no cache, so the model is downloaded on each visit.");
      return null;
    });
  }

  /** Ask for any number at once: they wait their turn. `onBytes` gets a negative count when a download starts again. */
  readonly read = (file: PackFile, onBytes?: (count: number) => void): Promise<Uint8Array> =>
    this.inTurn(async () => {
      const cached = await this.fromCache(file);
      if (!cached) return this.download(file, onBytes);
      onBytes?.(cached.length);
      return cached;
    });

  /** Fills the cache, one file at a time so that the user's own requests come first. Gives whether all are in it. */
  async store(files: readonly PackFile[]): Promise<boolean> {
    const cache = await this.cache;
    for (const file of files) {
      if (!cache || !this.canStore) return false;
      if (!(await cache.match(this.keyOf(file)))) freeSeen(await this.download(file));
    }
    return this.canStore;
  }

  private keyOf(file: PackFile): URL {
    return new URL(siteUrl(this.root + MODELS_MOUNT + filePath(file)), location.origin);
  }

  private async fromCache(file: PackFile): Promise<Uint8Array | null> {
    const cache = await this.cache;
    const stored = await cache
      ?.match(this.keyOf(file))
      .then((response) => response?.arrayBuffer())
      .catch(() => undefined);
    if (!stored) return null;
    const bytes = new Uint8Array(stored);
    if ((await checksum(bytes)) === file.sha256) return bytes;
    this.warn("A cached model file was damaged, and was downloaded again.");
    return null;
  }

  private async download(file: PackFile, onBytes?: (count: number) => void): Promise<Uint8Array> {
    const path = this.root + MODELS_MOUNT + filePath(file);
    let counted = 0;
    function count(bytes: number): void {
      counted += bytes;
      onBytes?.(bytes);
    }
    const bytes = await pRetry(() => fetchBytes(path, { read: onBytes && counting(count), cache: "no-store" }), {
      ...RETRIES,
      shouldRetry: (error) => error instanceof DownloadError && error.mayPass,
      onFailedAttempt: () => count(-counted),
    });
    if ((await checksum(bytes)) !== file.sha256) {
      const fault = bytes.length < file.bytes ? "it was cut short" : "its checksum is wrong";
      throw new DownloadError(`Could not download ${path}: ${fault}.`);
    }
    const cache = this.canStore ? await this.cache : null;
    await cache?.put(this.keyOf(file), new Response(bytes as BodyInit)).catch(() => {
      this.canStore = false;
      this.warn("The browser's cache is full, so the model will be downloaded again on the next visit.");
    });
    return bytes;
  }
}
