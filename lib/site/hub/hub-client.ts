import { sha1 } from "@noble/hashes/legacy.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { z } from "zod";
import { checksum } from "../../base/checksum.ts";
import { UserError } from "../../base/errors.ts";
import { duration } from "../../base/format.ts";
import { askedWait, isPassingStatus } from "../../base/http-status.ts";
import { parseJson, parseWith } from "../../base/parse.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { ByteRange } from "../../model/checkpoint/byte-source.ts";
import type { HubCheckpoint, HubFile } from "../../model/checkpoint/hub-checkpoint.ts";
import { type HubName, parseHubName } from "./hub-name.ts";

/** As many as the hub's own client makes. */
const RETRIES = 5;
/** The hub counts requests over five minutes. */
const LONGEST_WAIT_SECONDS = 300;

const modelSchema = z.object({
  id: z.string(),
  sha: z.string().regex(/^[0-9a-f]{40}$/),
  gated: z.union([z.boolean(), z.string()]).nullish(),
  cardData: z
    .object({ license: z.union([z.string(), z.array(z.string())]).nullish() })
    .nullish()
    .catch(null),
  siblings: z.array(
    z.object({
      rfilename: z.string(),
      size: z.int().nonnegative(),
      blobId: z.string().optional(),
      lfs: z.object({ sha256: z.string() }).nullish(),
    }),
  ),
});

export interface HubOptions {
  onProgress?: OnProgress;
  /** The wait before the first retry, which then doubles up to eight times this. A second if left out. */
  firstWaitMs?: number;
  /** A reply that stalls for this long counts as cut. A minute if left out. */
  stallMs?: number;
}

/** The same request may succeed in a moment. */
class Setback extends Error {
  constructor(
    message: string,
    readonly waitSeconds = 0,
  ) {
    super(message);
  }
}

/** Takes a reply's body as it comes. */
type Take = (chunk: Uint8Array) => unknown;

function gated(repository: string): UserError {
  return new UserError(
    `${repository} is gated: the hub gives it only to accounts that have accepted its terms, and this page uses no account. Download its folder from the hub, and drop that here.`,
  );
}

function refusal({ status, headers }: Response, repository: string, wanted: string): Error {
  const code = headers.get("x-error-code");
  if (status === 429) return new Setback("The hub has had too many requests from you (429)", askedWait(headers));
  if (isPassingStatus(status)) return new Setback(`The hub answered ${status}`, askedWait(headers));
  if (code === "GatedRepo") return gated(repository);
  if (code === "RevisionNotFound" || code === "EntryNotFound")
    return new UserError(`On the hub, ${repository} has no ${wanted}.`);
  // To a stranger, the hub answers alike for a private model and for none.
  if (status === 401 || status === 404) {
    const advice = repository.includes("/")
      ? "Check the spelling. If it is private, download its folder and drop that here."
      : "Put its owner first, as in Helsinki-NLP/opus-mt-en-de.";
    return new UserError(`The hub has no public model named ${repository}. ${advice}`);
  }
  return new UserError(`The hub answered ${status} when asked for ${wanted} of ${repository}.`);
}

/** A small file is listed by git's id: the SHA-1 of its length and content. */
async function isAsListed(bytes: Uint8Array, { bytes: length, sha256, gitId }: HubFile): Promise<boolean> {
  if (bytes.length !== length) return false;
  if (sha256) return (await checksum(bytes)) === sha256;
  const hash = sha1.create().update(new TextEncoder().encode(`blob ${length}\0`));
  return !gitId || bytesToHex(hash.update(bytes).digest()) === gitId;
}

function filePath({ repository, revision }: HubCheckpoint, name: string): string {
  return `${repository}/resolve/${revision}/${encodeURIComponent(name)}`;
}

/** The hub, as a page may ask it: with no account, no referrer, and no header but one range. */
export class HubClient {
  private wasReached = false;

  constructor(
    private readonly address: string,
    private readonly options: HubOptions = {},
  ) {}

  /** The commit that a name stands for, and the files at its top level. A renamed model is given its new name. */
  async find({ repository, reference = "main" }: HubName): Promise<HubCheckpoint & { licence?: string }> {
    const path = `api/models/${parseHubName(`${repository}@${reference}`).repository}/revision/${encodeURIComponent(reference)}?blobs=true`;
    const bytes = await this.patiently(() => this.whole(path, repository, `revision ${reference}`));
    const what = `The hub’s reply about ${repository}`;
    const model = parseWith(modelSchema, parseJson(bytes, what), what);
    if (model.gated) throw gated(repository);
    if (/^[0-9a-f]{40}$/.test(reference) && model.sha !== reference)
      throw new UserError(
        `The hub gave revision ${model.sha.slice(0, 8)} of ${repository} in place of ${reference.slice(0, 8)}.`,
      );
    const files = model.siblings
      .filter(({ rfilename }) => !rfilename.includes("/"))
      .map(({ rfilename, size, blobId, lfs }) => [
        rfilename,
        { bytes: size, ...(lfs ? { sha256: lfs.sha256 } : { gitId: blobId }) },
      ]);
    return {
      repository: parseHubName(model.id).repository,
      revision: model.sha,
      files: Object.fromEntries(files),
      licence: [model.cardData?.license ?? []].flat().join(", ") || undefined,
    };
  }

  /** A small file, whole and checked. */
  readFile(checkpoint: HubCheckpoint, name: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.patiently(async () => {
      const bytes = await this.whole(filePath(checkpoint, name), checkpoint.repository, `file ${name}`);
      if (await isAsListed(bytes, checkpoint.files[name])) return bytes;
      throw new Setback(`${name} came with the wrong checksum`);
    });
  }

  /** Gives `take` each byte of the range once and in order. After a cut it asks only for the rest. */
  async readRange(checkpoint: HubCheckpoint, name: string, { start, end }: ByteRange, take: Take): Promise<void> {
    const { repository, files } = checkpoint;
    let next = start;
    const otherBytes = (): UserError =>
      new UserError(
        `The hub, or a proxy on the way, sent other bytes of ${name} than were asked for. Download the folder of ${repository}, and drop that here.`,
      );

    function check(response: Response): void {
      if (!response.ok) throw refusal(response, repository, `file ${name}`);
      const sent = response.headers.get("content-range");
      const isWhole = next === 0 && end === files[name].bytes;
      if (response.status !== 206 && !isWhole)
        throw new UserError(
          `The hub, or a proxy on the way, does not send parts of a file, which this page needs. Download the folder of ${repository}, and drop that here.`,
        );
      // A host may keep that header from a page, and may send less than it was asked for.
      if (sent && !new RegExp(`^bytes ${next}-\\d+/(${files[name].bytes}|\\*)$`).test(sent)) throw otherBytes();
    }

    // The count of retries starts anew whenever a request has brought something.
    while (next < end) {
      const before = next;
      await this.patiently(async () => {
        try {
          await this.request(filePath(checkpoint, name), { range: `bytes=${next}-${end - 1}` }, check, (chunk) => {
            if ((next += chunk.length) > end) throw otherBytes();
            return take(chunk);
          });
        } catch (error) {
          if (!(error instanceof Setback) || next === before) throw error;
        }
        if (next === before) throw new Setback("The hub’s reply was cut short");
      });
    }
  }

  private async whole(path: string, repository: string, wanted: string): Promise<Uint8Array<ArrayBuffer>> {
    const chunks: Uint8Array[] = [];
    function check(response: Response): void {
      if (!response.ok) throw refusal(response, repository, wanted);
    }
    await this.request(path, {}, check, (chunk) => chunks.push(chunk));
    return new Uint8Array(await new Blob(chunks as BlobPart[]).arrayBuffer());
  }

  private async request(
    path: string,
    headers: HeadersInit,
    check: (response: Response) => void,
    take: Take,
  ): Promise<void> {
    const connection = new AbortController();
    const orCut = async <T>(step: Promise<T>): Promise<T> => {
      const timer = setTimeout(() => connection.abort(), this.options.stallMs ?? 60_000);
      try {
        return await step;
      } catch (cause) {
        if (this.wasReached) throw new Setback("The connection to the hub was cut");
        // A hub that was never reached is most often out of reach for good, and the user should hear of it at once.
        const { host } = new URL(this.address);
        throw new UserError(`Could not reach ${host}. Check the connection, and whether anything blocks that host.`, {
          cause,
        });
      } finally {
        clearTimeout(timer);
      }
    };
    try {
      // The browser's own cache would keep a second copy of gigabytes.
      const options = { credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" } as const;
      const response = await orCut(
        fetch(`${this.address}/${path}`, { ...options, headers, signal: connection.signal }),
      );
      this.wasReached = true;
      check(response);
      for (const reader = response.body?.getReader(); reader;) {
        const { value } = await orCut(reader.read());
        if (!value) break;
        await take(value);
      }
    } finally {
      connection.abort();
    }
  }

  private async patiently<T>(attempt: () => Promise<T>): Promise<T> {
    const { firstWaitMs = 1000, onProgress } = this.options;
    for (let failures = 0, waited = 0; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof Setback)) throw error;
        const { message, waitSeconds } = error;
        if (failures === RETRIES || (waited += waitSeconds) > LONGEST_WAIT_SECONDS) {
          const when = waitSeconds > 0 ? duration(waitSeconds) : "a while";
          throw new UserError(`${message}. Try again in ${when}. What has been downloaded is kept.`);
        }
        const milliseconds = Math.max(1000 * waitSeconds, firstWaitMs * Math.min(8, 2 ** failures));
        const stage = `${message}. Asking again in ${duration(Math.ceil(milliseconds / 1000))}`;
        onProgress?.({ stage, done: failures + 1, total: RETRIES, unit: "items" });
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
      }
    }
  }
}
