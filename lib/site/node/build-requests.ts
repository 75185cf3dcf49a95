import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import type { ShippedModel } from "../../model/checkpoint/shipped-models.ts";
import type { ModelBuilds } from "../../model/node/model-builds.ts";
import type { BuildStatus } from "../../model/pack/build-status.ts";

/** Any site can point a name of its own at this machine, and its pages then count as of one origin with ours. */
function isOwnName(name: string, listening: string): boolean {
  const own = ["localhost", listening, hostname(), `${hostname()}.local`].map((one) => one.toLowerCase());
  return own.includes(name) || isIP(name.replace(/^\[|\]$/g, "")) !== 0;
}

/** A browser names the page's origin in every POST and DELETE, and lets no page change that. */
function isFromOwnPage({ headers: { origin = "", host } }: IncomingMessage, listening: string): boolean {
  if (!URL.canParse(origin)) return false;
  const page = new URL(origin);
  return page.host === host && isOwnName(page.hostname, listening);
}

/** Answers a request about one model's build. `listening` is the address that the server listens on. */
export function answerBuildRequest(
  request: IncomingMessage,
  model: ShippedModel,
  { builds, listening }: { builds: ModelBuilds; listening: string },
): { code: number; status: BuildStatus } {
  if (request.method === "POST" || request.method === "DELETE") {
    if (!isFromOwnPage(request, listening)) {
      const reason =
        "The server downloads models only for its own page, opened at localhost or at this machine’s name or address. " +
        `Open it there, or run: errata add ${model.id}`;
      return { code: 403, status: { state: "failed", reason } };
    }
    if (request.method === "POST") builds.start(model);
    else builds.stop(model);
  }
  return { code: 200, status: builds.status(model) };
}
