import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { lookup } from "mrmime";
import type { Site } from "../../lib/site/node/site.ts";

const BASE = "/lab/demo/";

/** A plain static host for the exported site, like GitHub Pages: a sub-path and no special headers. */
export class Host {
  url = "";
  /** The paths that were asked for, below the base. One outside it keeps its leading slash. */
  readonly requests: string[] = [];
  /** Gives true if it has answered the request itself. */
  fault: ((path: string, file: Buffer, response: ServerResponse) => unknown) | null = null;

  /** Served beside the site's own, by path. */
  moreFiles: Site = new Map();

  private readonly server = createServer(async ({ url }, response) => {
    const path = url
      .split("?")[0]
      .replace(BASE, "")
      .replace(/(^|\/)$/, "$1index.html");
    this.requests.push(path);
    const local = join(process.env.E2E_EXPORT, path);
    const more = await this.moreFiles.get(path)?.();
    if (!more && (path.startsWith("/") || !existsSync(local))) return void response.writeHead(404).end();
    const file = more ? Buffer.from(more) : readFileSync(local);
    response.setHeader("content-type", lookup(path) ?? "application/octet-stream");
    if (!this.fault?.(path, file, response)) response.end(file);
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://localhost:${(this.server.address() as AddressInfo).port}${BASE}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** Runs a script in the model's Worker before anything else there. */
  patchWorker(script: string) {
    this.fault = (path, file, response) => /turbopack-worker/.test(path) && response.end(`${script};\n${file}`);
  }
}
