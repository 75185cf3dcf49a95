import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shippedModelNamed } from "../lib/model/checkpoint/shipped-models.ts";
import { scratchFolder } from "./cli.ts";
import { mockHost } from "./mock-host.ts";
import { tinyFolder } from "./tiny-models.ts";

const STAND_INS = { translate: "tiny-flan-t5", causal: "tiny-gpt2", masked: "tiny-bert" };

/** What the mock hub's main branch stands for. */
export const LATEST_COMMIT = "1a7e57".padEnd(40, "0");

export interface ShippedHub {
  /** The paths that were asked for. */
  asked: string[];
  /** How often a model's weights were asked for. */
  downloads(): number;
  /** Sends only the first half of any weights, until the function that it gives is called. */
  hold(): () => void;
  /** It has lost the weights. */
  isBroken: boolean;
  /** It is a mirror that answers with its main branch for any revision. */
  hasOnlyMain: boolean;
}

/**
 * A hub on this machine that has a tiny checkpoint under the name of each model that comes with Errata. Until `after`
 * runs, this process and its children use it, and an empty `ERRATA_HOME`.
 */
export async function shippedHub(after: (cleanUp: () => void) => void): Promise<ShippedHub> {
  let held = Promise.resolve();
  const isWeights = (path: string): boolean => /\.(safetensors|bin)$/.test(path);
  const hub: ShippedHub = {
    asked: [],
    downloads: () => hub.asked.filter(isWeights).length,
    hold() {
      let release: () => void;
      held = new Promise((resolve) => (release = resolve));
      return () => release();
    },
    isBroken: false,
    hasOnlyMain: false,
  };
  const { address } = await mockHost(after, async ({ url = "" }, response) => {
    hub.asked.push(url);
    const [, repository = "", action, reference, file] =
      /^(?:\/api\/models)?\/([^/]+\/[^/]+)\/(\w+)\/(\w+)\/?(.*)/.exec(url) ?? [];
    const model = shippedModelNamed(repository);
    if (!model || (hub.isBroken && isWeights(url))) return response.writeHead(404).end();
    const folder = tinyFolder(STAND_INS[model.kind]);
    const read = (name: string): Buffer => readFileSync(join(folder, name));
    if (action === "revision")
      return response.end(JSON.stringify({ sha: reference === "main" || hub.hasOnlyMain ? LATEST_COMMIT : reference }));
    if (action === "tree")
      return response.end(
        JSON.stringify(readdirSync(folder).map((path) => ({ type: "file", path, size: read(path).length }))),
      );
    const bytes = read(file);
    const half = Math.floor(bytes.length / 2);
    response.write(bytes.subarray(0, half));
    if (isWeights(file)) await held;
    return response.end(bytes.subarray(half));
  });

  const home = scratchFolder(after);
  const nowhere = join(home, "none");
  const env = {
    ERRATA_HOME: home,
    HF_ENDPOINT: address,
    HF_HUB_CACHE: nowhere,
    HF_HUB_DISABLE_IMPLICIT_TOKEN: "1",
    no_proxy: "*",
  };
  for (const [name, value] of Object.entries(env)) {
    const before = process.env[name];
    process.env[name] = value;
    after(() => void (before === undefined ? delete process.env[name] : (process.env[name] = before)));
  }
  return hub;
}
