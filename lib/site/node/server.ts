import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { lookup } from "mrmime";
import { sum } from "../../base/arrays.ts";
import { messageOf, theOption, UserError } from "../../base/errors.ts";
import { hubEndpoint } from "../../model/checkpoint/node/hub-settings.ts";
import { SHIPPED_MODELS } from "../../model/checkpoint/shipped-models.ts";
import { ModelBuilds } from "../../model/node/model-builds.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { BUILDS_MOUNT } from "../../model/pack/build-status.ts";
import { INDEX_PATH, MODELS_MOUNT } from "../../model/pack/layout.ts";
import { answerBuildRequest } from "./build-requests.ts";
import { compress, PACK_FILE, SHRINKS_WELL } from "./compress.ts";
import { modelFiles, pageFiles, type Site } from "./site.ts";

export interface ServeOptions {
  models: ModelFolder;
  host: string;
  /** 0 takes any free port. */
  port: number;
  /** The variants that are still being built, as they are at each request. */
  building?: ReadonlySet<string>;
  /** Served beside the dashboard's own, as they are at each request. */
  moreFiles?: Site;
  /** The hub that a page adds models from. If left out, `HF_ENDPOINT` or else huggingface.co. */
  hub?: string;
}

const HEADERS = {
  // These two let the page share memory between threads.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
  "x-content-type-options": "nosniff",
  vary: "accept-encoding",
};

/** A smaller file gains nothing, and may be a status that changes with every request. */
const SMALL_BYTES = 1024;

/** Their names change with their contents, so a browser need never ask for one again. */
const UNCHANGING = "_next/static/";

/** Room for the site and the default model. A large model's files are compressed anew each time. */
const KEPT_BYTES = 150e6;
/** By ETag. */
const compressed = new Map<string, Uint8Array>();

async function compressOnce(etag: string, path: string, body: Uint8Array): Promise<Uint8Array> {
  const bytes = compressed.get(etag) ?? (await compress(path, body));
  if (sum([...compressed.values()].map(({ length }) => length)) < KEPT_BYTES) compressed.set(etag, bytes);
  return bytes;
}

async function send(
  request: IncomingMessage,
  response: ServerResponse,
  status: number,
  path: string,
  body: Uint8Array,
): Promise<void> {
  const type = lookup(path) ?? "application/octet-stream";
  const etag = `W/"${createHash("sha1").update(body).digest("base64url")}"`;
  const headers = {
    ...HEADERS,
    etag,
    "cache-control": path.startsWith(UNCHANGING) ? "max-age=31536000, immutable" : "no-cache",
    "content-type": type.startsWith("text/") ? `${type}; charset=utf-8` : type,
  };
  if (status === 200 && request.headers["if-none-match"] === etag) return void response.writeHead(304, headers).end();
  let sent = body;
  const shrinks = body.length > SMALL_BYTES && (SHRINKS_WELL.test(path) || PACK_FILE.test(path));
  if (shrinks && request.headers["accept-encoding"]?.includes("gzip")) {
    sent = await compressOnce(etag, path, body);
    response.setHeader("content-encoding", "gzip");
  }
  response.writeHead(status, { ...headers, "content-length": sent.length }).end(sent);
}

/** Serves the dashboard. A request only ever picks from a list of files, so no path can lead outside it. */
export async function serveSite({
  models,
  host,
  port,
  moreFiles,
  hub = hubEndpoint(),
  building = new Set(),
}: ServeOptions): Promise<Server> {
  const pages = pageFiles("");
  const listModels = (): Promise<Site> => modelFiles(models, { building: [...building], buildsOnRequest: true, hub });
  const builds = new ModelBuilds(models);
  let modelSite = await listModels();

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, asked = "", query = ""] = /^\/([^?]*)(.*)$/.exec(request.url ?? "") ?? [];
    const buildable = SHIPPED_MODELS.find(({ id }) => asked === BUILDS_MOUNT + id);
    const allowed = ["GET", "HEAD", ...(buildable ? ["POST", "DELETE"] : [])];
    if (!allowed.includes(request.method!)) return void response.writeHead(405, { allow: allowed.join(", ") }).end();
    if (buildable) {
      const { code, status } = answerBuildRequest(request, buildable, { builds, listening: host });
      const headers = { ...HEADERS, "content-type": "application/json", "cache-control": "no-store" };
      return void response.writeHead(code, headers).end(JSON.stringify(status));
    }
    const path = /(^|\/)$/.test(asked) ? `${asked}index.html` : asked;
    // A page asks for the index first, so it sees the models and probes that were added since the start.
    if (path === MODELS_MOUNT + INDEX_PATH) modelSite = await listModels();
    const read = moreFiles?.get(path) ?? pages.get(path) ?? modelSite.get(path);
    if (read) await send(request, response, 200, path, await read());
    else if (pages.has(`${path}/index.html`)) response.writeHead(301, { location: `/${path}/${query}` }).end();
    else await send(request, response, 404, "404.html", await pages.get("404.html")!());
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      console.error(messageOf(error));
      response.writeHead(500, HEADERS).end();
    });
  });
  server.on("close", () => builds.stopAll());
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") {
      throw new UserError(`Port ${port} is taken. Stop what is using it, or choose another with ${theOption("port")}.`);
    }
    throw new UserError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`, { cause: error });
  }
  return server;
}
