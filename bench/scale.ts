// Adds a random checkpoint of NLLB-600M's size, and measures the memory, the largest file and the first download.
//
//   npm run setup && npx tsx bench/scale.ts [HOME]
//
// Given HOME, the pack stays there as "random-600m", for ERRATA_HOME=HOME errata serve.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { median } from "d3";
import { table } from "../cli/shared/table.ts";
import { sum, tabulate } from "../lib/base/arrays.ts";
import { loadModel } from "../lib/model/model.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { nodeRuntime } from "../lib/model/node/runtime.ts";
import { taggerPath } from "../lib/model/pack/layout.ts";
import { allFiles, type Manifest } from "../lib/model/pack/manifest.ts";
import { chooseTask } from "../lib/model/task.ts";
import { packagePath } from "../lib/node/home.ts";
import { RUNTIME_FILES, type WebBackend } from "../lib/site/runtime-files.ts";
import { measureInTab } from "./large-model-tab.ts";
import { REPORT_PEAK } from "./peak-memory.ts";
import { NLLB_600M, writeCheckpoint } from "./random-checkpoint.ts";

const ID = "random-600m";
/** A long sentence's tokens. The worst case is that no two of them share a file of embeddings. */
const TOKENS = 40;

/** The bytes of the pack that a first result reads, at worst. */
async function firstDownload(manifest: Manifest, models: ModelFolder): Promise<number> {
  let bytes = JSON.stringify(manifest).length;
  const model = await loadModel(manifest, (file) => ((bytes += file.bytes), models.read(file)), await nodeRuntime());
  const tag = manifest.framing.sources[chooseTask(manifest, {}).source];
  await model.encoder.encode([{ ids: [...tag, ...tabulate(TOKENS, (token) => (token + 1) * 6000)] }]);
  return bytes;
}

/** Uncompressed, as the plainest host serves them. */
function withTagger(backend: WebBackend): number {
  const runtime = Object.values(RUNTIME_FILES[backend]).map((name) => `node_modules/onnxruntime-web/dist/${name}`);
  return sum([...runtime, `public/${taggerPath("en")}`].map((path) => statSync(packagePath(path)).size));
}

const scratch = mkdtempSync(join(tmpdir(), "errata-scale-"));
try {
  const [folder, home] = [join(scratch, ID), resolve(process.argv[2] ?? join(scratch, "home"))];
  const models = new ModelFolder(join(home, "models"));
  await models.remove(ID);
  mkdirSync(folder);
  await writeCheckpoint(folder, NLLB_600M);

  const start = performance.now();
  const add = spawnSync(
    process.execPath,
    ["--import", REPORT_PEAK, packagePath("dist/cli/main.js"), "add", folder, "--no-probes"],
    {
      env: { ...process.env, ERRATA_HOME: home },
      stdio: ["ignore", "pipe", "inherit"],
      encoding: "utf8",
    },
  );
  if (add.status !== 0) throw new Error("errata add failed");
  const seconds = (performance.now() - start) / 1000;

  const manifest = await models.manifest(ID, "int8");
  const sizes = allFiles(manifest).map(({ bytes }) => bytes);
  const read = await firstDownload(manifest, models);
  const tab = await measureInTab(models, ID);
  const figures: [name: string, bytes: number, limit?: number][] = [
    ["peak memory of add", 1024 * Number(add.stdout.trim().split("\n").at(-1)), 2e9],
    ["largest file", Math.max(...sizes), 95e6],
    [`read of the pack for ${TOKENS} tokens`, read],
    ["with the tagger and the WASM runtime", read + withTagger("wasm"), 200e6],
    ["with the tagger and the WebGPU runtime", read + withTagger("webgpu"), 200e6],
    ["whole pack", sum(sizes)],
    ["sent to Chromium before its first result", tab.firstDownload, 200e6],
    ["its tab, resident", 1e6 * median(tab.memory)!],
    ["the same once it has translated", 1e6 * tab.translating.megabytes],
  ];
  const megabytes = (bytes?: number): string => (bytes ? (bytes / 1e6).toFixed(1) : "");
  console.log(table([["", "MB", "limit"], ...figures.map(([name, ...bytes]) => [name, ...bytes.map(megabytes)])]));
  console.log(`\nThe tab after each switch to t5-small and back, MB: ${tab.memory.map(Math.round).join(", ")}`);
  console.log(
    `add took ${seconds.toFixed(0)} s, and loading the decoder and translating the pair ${tab.translating.seconds.toFixed(0)} s.`,
  );
  if (figures.some(([, bytes, limit = Infinity]) => !(bytes < limit))) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
