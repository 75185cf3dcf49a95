// Times `errata translate` against transformers' batched `generate` on 200 NTREX sentences, then a growing output.
//
//   npm run setup && npx tsx bench/translate.ts [PYTHON]
//
// Errata's time is the whole command, loading included. PyTorch's is `generate` alone, on batches sorted by length.

import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { z } from "zod";
import { table } from "../cli/shared/table.ts";
import { tabulate } from "../lib/base/arrays.ts";
import { corpusScores, sentenceStatistics, sumStatistics } from "../lib/metrics/scores.ts";
import { DEFAULT_CHECKPOINT } from "../lib/model/checkpoint/default-model.ts";
import { downloadFolder } from "../lib/model/checkpoint/node/hub.ts";
import type { DecoderCache } from "../lib/model/engine/decoder/cache.ts";
import { openDefaultCheckpoint } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { loadDecoder } from "../lib/model/translate/load.ts";
import { packagePath } from "../lib/node/home.ts";
import { askPython } from "../lib/node/python.ts";
import { openSetup } from "../lib/sentence/node/open.ts";
import { firstLines } from "../testing/corpus.ts";
import { REPORT_PEAK } from "./peak-memory.ts";

const SENTENCES = 200;
const BEAMS = [1, 4];
const TORCH_BATCH = 32;
const [LEAST_SPEEDUP, MOST_BYTES, MOST_SLOWDOWN] = [4, 2e9, 1.5];
const [STRETCHES, STRETCH_TOKENS, SOURCE_TOKENS] = [4, 64, 32];

const [sources, references] = await Promise.all(["ntrex", "ntrex-de"].map((name) => firstLines(name, SENTENCES)));

function bleu(texts: string[]): string {
  const statistics = texts.map((text, line) => sentenceStatistics(text, references[line]));
  return corpusScores(sumStatistics(statistics)).bleu.toFixed(2);
}

function runErrata(beams: number): { seconds: number; bytes: number; texts: string[] } {
  const start = performance.now();
  const command = [packagePath("dist/cli/main.js"), "translate", "--file", "-", "--beams", String(beams)];
  const run = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...command], {
    input: sources.join("\n"),
    encoding: "utf8",
  });
  if (run.status !== 0) throw new Error(`errata translate failed: ${run.stderr}`);
  const texts = run.stdout.trimEnd().split("\n");
  return { seconds: (performance.now() - start) / 1000, bytes: 1024 * Number(texts.pop()), texts };
}

async function runTorch(): Promise<{ seconds: number; texts: string[] }[]> {
  await openDefaultCheckpoint({});
  const request = {
    checkpoint: process.env.ERRATA_CHECKPOINT || downloadFolder(DEFAULT_CHECKPOINT),
    source: "en",
    target: "de",
    texts: sources,
    threads: availableParallelism(),
    runs: BEAMS.map((beams) => ({ beams, batchSize: TORCH_BATCH })),
  };
  const reply = await askPython("peers.translation", request, process.argv[2]);
  return z.array(z.object({ seconds: z.number(), texts: z.array(z.string()) })).parse(reply);
}

/** The median milliseconds a token in each stretch of an output. Stretches take turns, so other load hits all alike. */
async function timePerToken(): Promise<number[]> {
  const models = new ModelFolder();
  const { model } = await openSetup({ probes: false });
  const { id, precision } = model.manifest;
  const decoder = await loadDecoder(await models.decoderManifest(id, precision), models.read, model.encoder.runtime);
  const [{ states }] = await model.encoder.encode([{ ids: tabulate(SOURCE_TOKENS, (token) => 100 + token) }]);
  async function timeStep(cache: DecoderCache): Promise<number> {
    const start = performance.now();
    await decoder.step(cache, [[{ token: 100, parent: 0, named: [] }]], 1);
    return performance.now() - start;
  }
  const stretches: { cache: DecoderCache; times: number[] }[] = [];
  for (let stretch = 0; stretch < STRETCHES; stretch++) {
    const cache = await decoder.begin(states.slice(-1));
    for (let token = 0; token < stretch * STRETCH_TOKENS; token++) await timeStep(cache);
    stretches.push({ cache, times: [] });
  }
  for (let token = 0; token < STRETCH_TOKENS; token++) {
    for (const { cache, times } of stretches) times.push(await timeStep(cache));
  }
  return stretches.map(({ times }) => times.sort((a, b) => a - b)[STRETCH_TOKENS / 2]);
}

// First, so that a missing pack is built before anything else is timed.
const perToken = await timePerToken();
const [ours, theirs] = [BEAMS.map(runErrata), await runTorch()];
const speedups = ours.map(({ seconds }, run) => theirs[run].seconds / seconds);
const rows = BEAMS.map((beams, run) => [
  String(beams),
  ...[ours[run].seconds, theirs[run].seconds, speedups[run]].map((value) => value.toFixed(2)),
  (ours[run].bytes / 1e6).toFixed(0),
  ...[ours[run].texts, theirs[run].texts].map(bleu),
]);
console.log(`${SENTENCES} sentences on ${availableParallelism()} cores`);
console.log(table([["beams", "Errata s", "PyTorch s", "speed-up", "peak MB", "BLEU 8-bit", "BLEU PyTorch"], ...rows]));
console.log(`\nms a token, by stretches of ${STRETCH_TOKENS}: ${perToken.map((time) => time.toFixed(1)).join(", ")}`);

const isFlat = perToken[STRETCHES - 1] < MOST_SLOWDOWN * perToken[0];
if (Math.min(...speedups) < LEAST_SPEEDUP || ours.some(({ bytes }) => bytes >= MOST_BYTES) || !isFlat)
  process.exitCode = 1;
