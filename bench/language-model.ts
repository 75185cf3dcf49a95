// A decoder-only model's whole analysis of a 25-word pair in Chromium, beside transformers.js in the same tab and
// PyTorch on the same cores; and the memory of the dashboard's tab. Needs `uv sync --group peers` in training/.
// Usage: tsx bench/language-model.ts [transformers|pytorch|memory] [--model ID]

import { parseArgs } from "node:util";
import { z } from "zod";
import { sum } from "../lib/base/arrays.ts";
import { interleave, ratios } from "../lib/base/timing.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { checkpointFolder } from "../lib/model/node/python-checkpoint.ts";
import { writeSentenceLink } from "../lib/site/links/sentence-link.ts";
import { largestDifference } from "../testing/numbers.ts";
import { harnessFiles, openHarness, openLab, type TimedLab } from "./harness.ts";
import { ntrexPairs } from "./ntrex-pairs.ts";
import { startPython } from "./python-peer.ts";
import { type Measure, report } from "./report.ts";
import { analysed, inTab, type Tab } from "./tab.ts";
import { openTransformers, type TimedTransformers, transformersFiles } from "./transformers-peer.ts";

const WORDS = 25;
/** A round of PyTorch's takes a pass for each of 270 heads. */
const [WARM_UP, ROUNDS, TORCH_ROUNDS, PAGE_PAIRS] = [2, 12, 2, 6];
/** Threads spin for a while after their work, and would take a core from the next turn. OpenMP spins longest. */
const [REST_MS, TORCH_REST_MS] = [20, 250];
/** Few, since all their logits leave the tab as JSON. */
const CHECKED_TOKENS = 5;

const options = { model: { type: "string", default: "SmolLM2-135M" } } as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const wants = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
const { model } = values;

const models = new ModelFolder();
const analyzer = await openAnalyzer({ model });
const { manifest, encoder, predictor } = analyzer.setup.model;
if (!predictor) throw new Error(`${model} is not a decoder-only model.`);
const checkpoint = await checkpointFolder(manifest, models);
const pairs = (await ntrexPairs(Infinity, analyzer.setup.tagger))
  .filter(({ clean, noisy }) => [clean, noisy].every((text) => text.split(" ").length === WORDS))
  .slice(0, WARM_UP + ROUNDS);
const ids = pairs.map(({ clean, noisy }) => [clean, noisy].map((text) => analyzer.read(text, "A sentence").ids));

/** With the pairs' embeddings loaded, which a peer holds from the start. The Worker keeps only the last few passes. */
async function openWarmLab(harness: Parameters<typeof openLab>[0]): Promise<TimedLab> {
  const lab = await openLab(harness, models, model);
  for (const pair of pairs) await lab.analyze({ ...pair, controlled: null });
  return lab;
}

/** Shows that the peer runs the same model. */
async function surprisalDifference(peer: TimedTransformers): Promise<number> {
  const start = ids[0][0].slice(0, CHECKED_TOKENS);
  const logits = await peer.output(start);
  const vocabulary = logits.length / start.length;
  const theirs = start.slice(1).map((id, step) => {
    const row = logits.slice(step * vocabulary, (step + 1) * vocabulary);
    return Math.log(sum(row.map((logit) => Math.exp(logit - row[id]))));
  });
  const [{ states }] = await encoder.encode([{ ids: start }]);
  const [ours] = await predictor!.surprisals([{ ids: start, state: states.at(-1)! }]);
  return largestDifference(ours.slice(1), theirs);
}

async function againstTransformers(tab: Tab): Promise<Measure[]> {
  const harness = await openHarness(tab);
  const lab = await openWarmLab(harness);
  const peer = await openTransformers(harness, "fp32", lab.threads);
  const { analysis, fp32 } = await interleave(
    { analysis: (round) => lab.analyze(pairs[round]), fp32: (round) => peer.pass(ids[round]) },
    { rounds: ROUNDS, warmUp: WARM_UP, restMs: REST_MS },
  );
  return [
    { name: "threads", values: [lab.threads], digits: 0 },
    { name: "whole analysis, ms", values: analysis, digits: 0 },
    { name: "transformers.js at fp32, with its logits, ms", values: fp32, digits: 0 },
    { name: "analysis / transformers.js at fp32", values: ratios(analysis, fp32), atMost: 1 },
    { name: "their largest difference in a surprisal, nats", values: [await surprisalDifference(peer)], atMost: 0.5 },
  ];
}

async function againstPyTorch(tab: Tab): Promise<Measure[]> {
  const lab = await openWarmLab(await openHarness(tab));
  const python = await startPython("peers.analysis", { kind: manifest.kind, checkpoint, threads: lab.threads });
  const replySchema = z.object({ milliseconds: z.number(), robustness: z.array(z.array(z.number())) });
  const theirs: number[][][] = [];
  async function torch(round: number, wholePasses: boolean): Promise<number> {
    const reply = replySchema.parse(await python.ask({ ...pairs[round], wholePasses }));
    theirs[round] = reply.robustness;
    return reply.milliseconds;
  }
  try {
    // This warms PyTorch up, which a whole round would take long to do.
    await torch(0, false);
    const { analysis, byPass, byLayer } = await interleave(
      {
        analysis: (round) => lab.analyze(pairs[round]),
        byPass: (round) => torch(round, true),
        byLayer: (round) => torch(round, false),
      },
      { rounds: TORCH_ROUNDS, restMs: TORCH_REST_MS },
    );
    const differences: number[] = [];
    for (const [round, robustness] of theirs.entries())
      differences.push(largestDifference((await analyzer.analyze(pairs[round])).errors[0].robustness, robustness));
    return [
      { name: "whole analysis, ms", values: analysis, digits: 0 },
      { name: "PyTorch, a pass a head, ms", values: byPass, digits: 0 },
      { name: "PyTorch, a layer a head, ms", values: byLayer, digits: 0 },
      { name: "a pass a head / analysis", values: ratios(byPass, analysis), digits: 1, atLeast: 30 },
      { name: "a layer a head / analysis", values: ratios(byLayer, analysis), digits: 1 },
      { name: "largest difference in a pair's robustness", values: differences, digits: 4 },
    ];
  } finally {
    python.close();
  }
}

async function inMemory({ page, address, memory }: Tab): Promise<Measure[]> {
  for (const pair of pairs.slice(0, PAGE_PAIRS)) {
    await page.goto(address + writeSentenceLink({ model, ...pair }));
    await page.locator("#results[aria-busy=true]").waitFor({ state: "attached" });
    await analysed(page);
    // What follows the charts, such as the continuations, counts too.
    await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  }
  const { now, peak, own } = await memory();
  return [
    { name: `the tab after ${PAGE_PAIRS} pairs, private MB`, values: [own], digits: 0, atMost: 700 },
    // The shared code only grows, so this can lie a little under the true figure.
    { name: "private at its peak, MB", values: [peak - (now - own)], digits: 0, atMost: 700 },
    { name: "resident MB", values: [now], digits: 0 },
    { name: "resident at its peak, MB", values: [peak], digits: 0, atMost: 700 },
  ];
}

report([
  { name: "heads", values: [manifest.network.layers * manifest.network.heads], digits: 0 },
  { name: "tokens a sentence", values: ids.map(([clean]) => clean.length), digits: 0 },
]);
const files = await harnessFiles();
if (wants("transformers")) {
  const stock = { module: "peers.export_causal", name: `stock-${model}-${manifest.revision}` };
  const peerFiles = await transformersFiles(checkpoint, stock);
  report(await inTab(models, againstTransformers, new Map([...files, ...peerFiles])));
}
if (wants("pytorch")) report(await inTab(models, againstPyTorch, files));
if (wants("memory")) report(await inTab(models, inMemory));
