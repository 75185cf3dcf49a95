// Adds a random checkpoint of NLLB-600M's size, and measures the memory, the largest file and the first download.
//
//   npm run setup && npx tsx bench/scale.ts [HOME]
//
// Given HOME, the pack stays there as "random-600m", for ERRATA_HOME=HOME errata serve.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { table } from "../cli/table.ts";
import { sum, tabulate } from "../lib/arrays.ts";
import { chooseDirection } from "../lib/engine/framing.ts";
import { loadModel } from "../lib/engine/model.ts";
import { openCheckpoint } from "../lib/node/checkpoint-folder.ts";
import { packagePath } from "../lib/node/home.ts";
import { ModelFolder } from "../lib/node/model-folder.ts";
import { nodeRuntime } from "../lib/node/runtime.ts";
import { writeSafetensors } from "../lib/node/safetensors.ts";
import { tinyFolder } from "../lib/node/tiny-models.ts";
import type { LazyTensor } from "../lib/pack/checkpoint.ts";
import { taggerPath } from "../lib/pack/layout.ts";
import { allFiles, type Manifest } from "../lib/pack/manifest.ts";
import { BPE, PIECE_TYPE, readSentencePieceModel, writeSentencePieceModel } from "../lib/tokenizer/model-file.ts";
import { RUNTIME_FILES, type WebBackend } from "../lib/web/runtime-files.ts";
import { measureInTab } from "./large-model-tab.ts";
import { REPORT_PEAK } from "./peak-memory.ts";

const ID = "random-600m";
const [LAYERS, HEADS, WIDTH, HIDDEN, ROWS, PIECES] = [12, 16, 1024, 4096, 256_206, 256_000];
/** A long sentence's tokens. The worst case is that no two of them share a file of embeddings. */
const TOKENS = 40;

function randomTensor(name: string, shape: number[]): LazyTensor {
  const [centre, spread] = shape.length === 2 ? [0, 3.5 / Math.sqrt(shape[1])] : [name.endsWith("weight") ? 1 : 0, 0.2];
  async function read(_: number, count: number): Promise<Float32Array> {
    const values = new Float32Array(count);
    for (let i = 0; i < count; i++) values[i] = centre + spread * (Math.random() - 0.5);
    return values;
  }
  return { shape, read };
}

/** The tiny NLLB fixture, grown: its tensors at full size, and its pieces spread among fillers over the whole table. */
async function writeCheckpoint(folder: string): Promise<void> {
  const tiny = await openCheckpoint(tinyFolder("tiny-nllb"), ID, "");
  const small = tiny.config as Record<string, number>;
  const grown = new Map([
    [small.d_model, WIDTH],
    [small.encoder_ffn_dim, HIDDEN],
    [small.vocab_size, ROWS],
  ]);
  const tensors = new Map<string, LazyTensor>();
  for (const [name, { shape }] of tiny.tensors) {
    if (/embed_tokens|lm_head/.test(name)) continue;
    for (const each of tabulate(LAYERS, (layer) => name.replace(/layers\.\d+/, `layers.${layer}`))) {
      tensors.set(
        each,
        randomTensor(
          each,
          shape.map((length) => grown.get(length)!),
        ),
      );
    }
  }
  await writeSafetensors(join(folder, "model.safetensors"), tensors);

  const sizes = ["encoder", "decoder"].flatMap((stack) =>
    Object.entries({ layers: LAYERS, attention_heads: HEADS, ffn_dim: HIDDEN }).map(([key, value]) => [
      `${stack}_${key}`,
      value,
    ]),
  );
  const config = { ...small, ...Object.fromEntries(sizes), d_model: WIDTH, vocab_size: ROWS, dtype: "float32" };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));

  const { pieces, normalizer } = readSentencePieceModel(await tiny.readFile("sentencepiece.bpe.model"));
  const all = tabulate(
    PIECES,
    (id) => pieces[id < 3 ? id : -1] ?? { text: `§${id}`, score: 0, type: PIECE_TYPE.normal as number },
  );
  pieces.slice(3).forEach((piece, index) => (all[3 + index * Math.floor(PIECES / pieces.length)] = piece));
  writeFileSync(join(folder, "sentencepiece.bpe.model"), writeSentencePieceModel(BPE, all, normalizer.charsmap));
}

/** The bytes of the pack that a first result reads, at worst. */
async function firstDownload(manifest: Manifest, models: ModelFolder): Promise<number> {
  let bytes = JSON.stringify(manifest).length;
  const model = await loadModel(manifest, (file) => ((bytes += file.bytes), models.read(file)), await nodeRuntime());
  const tag = manifest.framing.sources[chooseDirection(manifest, {}).source];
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
  await writeCheckpoint(folder);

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
  ];
  const megabytes = (bytes?: number): string => (bytes ? (bytes / 1e6).toFixed(1) : "");
  console.log(table([["", "MB", "limit"], ...figures.map(([name, ...bytes]) => [name, ...bytes.map(megabytes)])]));
  console.log(`\nThe tab after each switch to t5-small and back, MB: ${tab.memory.map(Math.round).join(", ")}`);
  console.log(`add took ${seconds.toFixed(0)} s.`);
  if (figures.some(([, bytes, limit = Infinity]) => !(bytes < limit))) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
