import { createHash } from "node:crypto";
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { DEFAULT_CHECKPOINT } from "../lib/model/checkpoint/default-model.ts";
import { downloadFolder } from "../lib/model/checkpoint/node/hub.ts";
import { mockHost } from "./mock-host.ts";
import { TINY_LANGUAGE_MODELS, TINY_MODELS, tinyFolder } from "./tiny-models.ts";

// A hub on this machine, after the real one's documentation. A large file is a redirect to another origin, and a small
// one a redirect within the hub. A page can read only the headers that are exposed.

export interface MockRepository {
  folder: string;
  /** What its main branch stands for. If left out, made from its name. */
  revision?: string;
  /** Earlier commits, each with its folder. */
  older?: Record<string, string>;
  access?: "gated" | "private";
  /** Apache-2.0 if left out. */
  licence?: string;
}

export interface HubRequest {
  /** A question to the API, a request for a file, or the one for its bytes that this is redirected to. */
  kind: "api" | "resolve" | "bytes" | "other";
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  repository?: string;
  file?: string;
  /** What was asked for of the file. */
  range?: { start: number; end: number };
  /** How many of those bytes were sent. */
  sent: number;
}

/** What goes wrong with one request. All but `status` are for the kind "bytes". */
export interface HubFault {
  /** It is refused so. A 429 asks for `waitSeconds`, or for one. */
  status?: number;
  waitSeconds?: number;
  ignoresRange?: boolean;
  /** After this many bytes the connection is cut, the reply ends as if it were whole, or nothing more comes. */
  cutAfter?: number;
  endAfter?: number;
  stallAfter?: number;
  /** The byte at this offset of the file has its lowest bit flipped. */
  flips?: number;
  /** The reply waits for this. */
  until?: Promise<unknown>;
}

export interface MockHub {
  /** For `HF_ENDPOINT`, or a catalog's `hub`. */
  address: string;
  /** The other origin, which sends the weights. */
  storage: string;
  /**
   * By name, and open to more. `tiny/NAME` is each tiny checkpoint. There are also `tiny/gated`, `tiny/private`, and
   * `google-t5/t5-small` if it is on this machine.
   */
  repositories: Map<string, MockRepository>;
  requests: HubRequest[];
  fault: ((request: HubRequest) => HubFault | false | undefined) | null;
  revisionOf(repository: string): string;
  /** The bytes of files that were sent so far, of one repository or of all. */
  bytesSent(repository?: string): number;
  stop(): void;
}

const LARGE_FILE = /\.(safetensors|bin|model|spm)$/;
const RENAMED: Record<string, string> = { "t5-small": DEFAULT_CHECKPOINT.repository };
const EXPOSED = {
  hub: "X-Repo-Commit,X-Request-Id,X-Error-Code,X-Error-Message,X-Total-Count,ETag,Link,Accept-Ranges,Content-Range,X-Linked-Size,X-Linked-ETag,RateLimit,RateLimit-Policy",
  storage: "Accept-Ranges,Content-Range,Content-Type,Content-Disposition,ETag",
};
const ROUTES: [HubRequest["kind"], RegExp][] = [
  ["bytes", /^\/(?:api\/resolve-cache\/models|stored)\/(?<name>[^/]+\/[^/]+)\/(?<reference>\w+)\/(?<file>[^/]+)$/],
  ["api", /^\/api\/models\/(?<name>.+?)(?:\/(?<action>revision|tree)\/(?<reference>[^/]+))?$/],
  ["resolve", /^\/(?<name>.+?)\/resolve\/(?<reference>[^/]+)\/(?<file>[^/]+)$/],
];

const hashes = new Map<string, Promise<string>>();

/** A large file's SHA-256, and git's id of a small one. */
function idOf(path: string): Promise<string> {
  const { size, mtimeMs } = statSync(path);
  const key = `${path} ${size} ${mtimeMs}`;
  if (!hashes.has(key)) {
    const hash = LARGE_FILE.test(path) ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
    hashes.set(
      key,
      pipeline(createReadStream(path), hash).then(() => hash.digest("hex")),
    );
  }
  return hashes.get(key)!;
}

function usualRepositories(): Map<string, MockRepository> {
  const all = new Map<string, MockRepository>();
  for (const name of [...TINY_MODELS, ...TINY_LANGUAGE_MODELS]) all.set(`tiny/${name}`, { folder: tinyFolder(name) });
  for (const access of ["gated", "private"] as const)
    all.set(`tiny/${access}`, { folder: tinyFolder("tiny-t5"), access });
  const folder = process.env.ERRATA_CHECKPOINT || downloadFolder(DEFAULT_CHECKPOINT);
  if (existsSync(folder)) all.set(DEFAULT_CHECKPOINT.repository, { folder, revision: DEFAULT_CHECKPOINT.revision });
  return all;
}

function sendJson(response: ServerResponse, json: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
}

function refuse(response: ServerResponse, status: number, error: string, code?: string): void {
  response.setHeader("x-error-message", error);
  if (code) response.setHeader("x-error-code", code);
  sendJson(response, { error }, status);
}

function listFiles(folder: string): Promise<{ path: string; size: number; id: string; isLarge: boolean }[]> {
  const paths = readdirSync(folder).filter((path) => statSync(join(folder, path)).isFile());
  return Promise.all(
    paths.map(async (path) => {
      const local = join(folder, path);
      return { path, size: statSync(local).size, id: await idOf(local), isLarge: LARGE_FILE.test(path) };
    }),
  );
}

async function sendFile(path: string, request: HubRequest, fault: HubFault, response: ServerResponse): Promise<void> {
  const { size } = statSync(path);
  const range = fault.ignoresRange ? undefined : request.range;
  const [start, asked] = [range?.start ?? 0, Math.min(size, range?.end ?? size)];
  if (range && start >= asked) return void response.writeHead(416, { "content-range": `bytes */${size}` }).end();
  const end = Math.min(asked, start + (fault.cutAfter ?? fault.endAfter ?? fault.stallAfter ?? Infinity));
  response.writeHead(range ? 206 : 200, {
    "accept-ranges": "bytes",
    "content-type": "application/octet-stream",
    "content-length": (fault.endAfter === undefined ? asked : end) - start,
    ...(range && { "content-range": `bytes ${start}-${asked - 1}/${size}` }),
  });
  response.flushHeaders();
  const chunks = end > start ? createReadStream(path, { start, end: end - 1, highWaterMark: 2 ** 20 }) : [];
  for await (const chunk of chunks as AsyncIterable<Buffer>) {
    const flipped = (fault.flips ?? -1) - start - request.sent;
    if (flipped >= 0 && flipped < chunk.length) chunk[flipped] ^= 1;
    if (response.destroyed) return;
    request.sent += chunk.length;
    await new Promise((written) => response.write(chunk, written));
  }
  if (end === asked || fault.endAfter !== undefined) response.end();
  // A client drops what it has not read when the connection fails.
  else if (fault.cutAfter !== undefined) setTimeout(() => response.destroy(), 100);
}

/** Pass the hook that should stop it, or call `stop`. */
export async function startMockHub(after: (cleanUp: () => void) => void = () => {}): Promise<MockHub> {
  async function answer(
    side: keyof typeof EXPOSED,
    { url, method = "", headers }: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { pathname: path, search, searchParams } = new URL(url!, "http://localhost");
    const [kind, route] = ROUTES.find(([, pattern]) => pattern.test(path)) ?? ["other"];
    const { name = "", action, reference = "main", file: escaped } = route?.exec(path)!.groups ?? {};
    const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(headers.range ?? "") ?? [];
    const range = first ? { start: Number(first), end: last ? Number(last) + 1 : Infinity } : undefined;
    const file = escaped && decodeURIComponent(escaped);
    const request: HubRequest = { kind, method, path, headers, repository: name, file, range, sent: 0 };
    hub.requests.push(request);

    response.setHeader("access-control-allow-origin", side === "hub" ? (headers.origin ?? "*") : "*");
    response.setHeader("access-control-expose-headers", EXPOSED[side]);
    if (method === "OPTIONS") return void response.writeHead(204, { "access-control-allow-headers": "range" }).end();
    const fault = hub.fault?.(request) || {};
    await fault.until;
    if (fault.status === 429) {
      const bucket = kind === "api" ? "api" : "resolvers";
      response.setHeader("ratelimit", `"${bucket}";r=0;t=${fault.waitSeconds ?? 1}`);
      response.setHeader("ratelimit-policy", `"fixed window";"${bucket}";q=${kind === "api" ? 500 : 3000};w=300`);
    }
    if (fault.status) return refuse(response, fault.status, "Not now.");
    if (Object.hasOwn(RENAMED, name))
      return void response.writeHead(307, { location: path.replace(name, RENAMED[name]) + search }).end();

    const repository = hub.repositories.get(name);
    if (!repository || repository.access === "private") return refuse(response, 401, "Invalid username or password.");
    const commits = Object.entries({ [hub.revisionOf(name)]: repository.folder, ...repository.older });
    const [sha, folder] = commits.find(([commit]) => reference === "main" || commit.startsWith(reference)) ?? [];
    if (!sha || !folder) return refuse(response, 404, `Invalid rev id: ${reference}`, "RevisionNotFound");

    if (kind === "api") {
      const files = await listFiles(folder);
      // git's id of a large file is that of its pointer.
      const gitId = (id: string): string => id.slice(0, 40);
      if (action === "tree") {
        const entries = files.map(({ path, size, id, isLarge }) => ({
          type: "file",
          path,
          size,
          oid: gitId(id),
          ...(isLarge && { lfs: { oid: id, size } }),
        }));
        return sendJson(response, entries);
      }
      const siblings = files.map(({ path, size, id, isLarge }) => ({
        rfilename: path,
        ...(searchParams.has("blobs") && { size, blobId: gitId(id), ...(isLarge && { lfs: { sha256: id, size } }) }),
      }));
      const [gated, license] = [repository.access === "gated" && "manual", repository.licence ?? "apache-2.0"];
      return sendJson(response, { id: name, sha, private: false, gated, cardData: { license }, siblings });
    }
    if (repository.access === "gated")
      return refuse(response, 401, `Access to model ${name} is restricted.`, "GatedRepo");
    if (!file || !readdirSync(folder).includes(file)) return refuse(response, 404, "Entry not found", "EntryNotFound");
    if (kind === "bytes") return sendFile(join(folder, file), request, fault, response);
    const [status, to] = LARGE_FILE.test(file) ? [302, `${hub.storage}/stored`] : [307, "/api/resolve-cache/models"];
    response.writeHead(status, { location: `${to}/${name}/${sha}/${escaped}`, "x-repo-commit": sha }).end();
  }

  const [main, storage] = await Promise.all(
    (["hub", "storage"] as const).map((side) =>
      mockHost(after, (request, response) => answer(side, request, response)),
    ),
  );
  const hub: MockHub = {
    address: main.address,
    storage: storage.address,
    repositories: usualRepositories(),
    requests: [],
    fault: null,
    revisionOf: (name) => hub.repositories.get(name)?.revision ?? createHash("sha1").update(name).digest("hex"),
    bytesSent: (name) =>
      hub.requests.reduce((total, { repository, sent }) => total + (name && repository !== name ? 0 : sent), 0),
    stop: () => [main, storage].forEach(({ stop }) => stop()),
  };
  return hub;
}
