import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { build, type Plugin } from "esbuild";
import { packagePath } from "../lib/node/home.ts";
import type { browserStore } from "../lib/site/hub/browser-store.ts";
import type { builder } from "../lib/site/hub/builder.ts";
import type { heldModels } from "../lib/site/hub/held.ts";
import { type Site, textFile } from "../lib/site/node/site.ts";

export interface BuilderHarness {
  builder: typeof builder;
  browserStore: typeof browserStore;
  heldModels: typeof heldModels;
}

const PAGE_SCRIPT = `
  import { browserStore } from "./browser-store.ts";
  import { builder } from "./builder.ts";
  import { heldModels } from "./held.ts";
  globalThis.harness = { builder, browserStore, heldModels };`;

const workerBesideThePage: Plugin = {
  name: "worker beside the page",
  setup: ({ onLoad }) =>
    onLoad({ filter: /builder-worker\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(
        /".*workers\/builder\.ts", import\.meta\.url\)/,
        '"./worker.js", import.meta.url), { type: "module" }',
      ),
      loader: "ts",
    })),
};

/**
 * An empty page at `builder/`, whose `harness` drives the product's builder with no dialog. It shares its store with the
 * site that serves it under `base`.
 */
export async function builderHarness(base = ""): Promise<Site> {
  const { outputFiles } = await build({
    stdin: { contents: PAGE_SCRIPT, resolveDir: packagePath("lib/site/hub") },
    entryPoints: { worker: packagePath("workers/builder.ts") },
    outdir: "builder",
    bundle: true,
    splitting: true,
    format: "esm",
    write: false,
    define: { "process.env.NEXT_PUBLIC_BASE_PATH": JSON.stringify(base) },
    plugins: [workerBesideThePage],
  });
  const site: Site = new Map(outputFiles.map(({ path, text }) => [`builder/${basename(path)}`, textFile(text)]));
  return site.set(
    "builder/index.html",
    textFile('<!doctype html><meta charset="utf-8"><script type="module" src="stdin.js"></script>'),
  );
}
