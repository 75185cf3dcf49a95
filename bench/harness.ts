import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { JSHandle } from "@playwright/test";
import { build } from "esbuild";
import { listLearned } from "../lib/model/node/catalog.ts";
import type { ModelFolder } from "../lib/model/node/model-folder.ts";
import { chooseProbes } from "../lib/model/pack/catalog.ts";
import { forTask, NO_TARGET } from "../lib/model/task.ts";
import { packagePath } from "../lib/node/home.ts";
import type { AnalysisRequest } from "../lib/sentence/analysis.ts";
import { type Site, textFile } from "../lib/site/node/site.ts";
import type * as Harness from "./browser/page.ts";
import type { Tab } from "./tab.ts";

/** The product's Worker and the scripts of bench/browser, with an empty page to run them in. For `inTab`. */
export async function harnessFiles(): Promise<Site> {
  const scripts = readdirSync(packagePath("bench/browser")).map((name) => packagePath("bench/browser", name));
  const { outputFiles } = await build({
    entryPoints: [packagePath("workers/lab.ts"), ...scripts],
    entryNames: "[name]",
    outdir: "harness",
    bundle: true,
    format: "esm",
    write: false,
    define: { "process.env.NEXT_PUBLIC_BASE_PATH": '""' },
  });
  const site: Site = new Map(outputFiles.map(({ path, text }) => [`harness/${basename(path)}`, textFile(text)]));
  return site.set("harness/index.html", textFile("<!doctype html>"));
}

export async function openHarness({ page, address }: Tab): Promise<JSHandle<typeof Harness>> {
  await page.goto(`${address}harness/`);
  return page.evaluateHandle<typeof Harness>('import("/harness/page.js")');
}

/** Each time is in milliseconds, from the page's request to its answer. */
export interface TimedLab {
  threads: number;
  analyze(request: AnalysisRequest): Promise<number>;
  plainPass(request: AnalysisRequest): Promise<number>;
  close(): Promise<void>;
}

/** Starts a Worker with a model's 8-bit pack and its default probes. */
export async function openLab(
  harness: JSHandle<typeof Harness>,
  models: ModelFolder,
  model: string,
  backend: "wasm" | "webgpu" = "wasm",
): Promise<TimedLab> {
  const { kind } = await models.manifest(model, "int8");
  const task = { source: "en", target: kind === "translate" ? "de" : NO_TARGET };
  const probes = chooseProbes(forTask(listLearned(models, "probes", model), task))?.path;
  const setup = { ...task, probes };
  const worker = await harness.evaluateHandle(
    ({ openLab }, { model, backend }) => openLab({ model, precision: "int8" }, backend),
    { model, backend },
  );
  return {
    threads: await worker.evaluate(({ ready }) => ready),
    analyze: (request) =>
      harness.evaluate(
        ({ timed }, { worker, setup, request }) =>
          timed(async () => {
            const { problem } = await worker.call((lab) => lab.analyze(setup, request));
            if (problem) throw new Error(problem);
          }),
        { worker, setup, request },
      ),
    plainPass: ({ clean, noisy }) =>
      harness.evaluate(
        ({ timed }, { worker, setup, texts }) => timed(() => worker.call((lab) => lab.plainPass(setup, texts))),
        { worker, setup, texts: [clean, noisy] },
      ),
    close: () => worker.evaluate((connection) => connection.close()),
  };
}
