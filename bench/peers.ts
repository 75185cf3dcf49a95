// A whole analysis in Chromium, beside transformers.js in the same tab, and PyTorch and TransformerLens on the same cores.
// Needs `uv sync --group peers` in training/. Usage: tsx bench/peers.ts [transformers|pytorch]

import type { JSHandle } from "@playwright/test";
import { z } from "zod";
import { mapValues, tabulate } from "../lib/base/arrays.ts";
import { interleave, ratios } from "../lib/base/timing.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { downloadCheckpoint } from "../lib/model/checkpoint/node/hub.ts";
import { lastToken } from "../lib/model/encoding.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { packagePath } from "../lib/node/home.ts";
import { startProcess } from "../lib/node/python-process.ts";
import { largestDifference } from "../testing/numbers.ts";
import type * as Harness from "./browser/page.ts";
import { harnessFiles, openHarness, openLab, type TimedLab } from "./harness.ts";
import { ntrexPairs } from "./ntrex-pairs.ts";
import { startPython } from "./python-peer.ts";
import { type Measure, report } from "./report.ts";
import { inTab } from "./tab.ts";
import { openTransformers, transformersFiles } from "./transformers-peer.ts";

const [WARM_UP, ROUNDS, TORCH_ROUNDS, ERROR_SENTENCES] = [10, 50, 20, 10];
/** Threads spin for a while after their work, and would take a core from the next turn. OpenMP spins longest. */
const [REST_MS, TORCH_REST_MS] = [20, 250];

const models = new ModelFolder();
const analyzer = await openAnalyzer();
const checkpoint = process.env.ERRATA_CHECKPOINT || (await downloadCheckpoint(DEFAULT_CHECKPOINT));
const pairs = await ntrexPairs(WARM_UP + ROUNDS, analyzer.setup.tagger);
const ids = pairs.map(({ clean, noisy }) => [clean, noisy].map((text) => analyzer.read(text, "A sentence").ids));

function relativeError(actual: ArrayLike<number>, exact: number[]): number {
  const norm = (values: number[]): number => Math.sqrt(values.reduce((total, value) => total + value ** 2, 0));
  return norm(exact.map((value, index) => actual[index] - value)) / norm(exact);
}

/** With the pairs' embeddings loaded, which a peer holds from the start. The Worker keeps only the last few passes. */
async function openWarmLab(harness: JSHandle<typeof Harness>): Promise<TimedLab> {
  const lab = await openLab(harness, models, DEFAULT_MODEL);
  for (const pair of pairs) await lab.analyze(pair);
  return lab;
}

async function againstTransformers(harness: JSHandle<typeof Harness>, lab: TimedLab): Promise<Measure[]> {
  const peers = {
    fp32: await openTransformers(harness, "fp32", lab.threads),
    q8: await openTransformers(harness, "q8", lab.threads),
  };

  // A Worker of its own, or it would find the pair's passes kept.
  const second = await openWarmLab(harness);
  const { analysis, uncontrolled, plain, fp32, q8 } = await interleave(
    {
      analysis: (round) => lab.analyze(pairs[round]),
      uncontrolled: (round) => second.analyze({ ...pairs[round], controlled: null }),
      fp32: (round) => peers.fp32.pass(ids[round]),
      plain: (round) => lab.plainPass(pairs[round]),
      q8: (round) => peers.q8.pass(ids[round]),
    },
    { rounds: ROUNDS, warmUp: WARM_UP, restMs: REST_MS },
  );
  await second.close();

  const errors: Record<"ours" | "theirs", number[]> = { ours: [], theirs: [] };
  for (const [clean] of ids.slice(0, ERROR_SENTENCES)) {
    const [exact, theirs] = [await peers.fp32.output(clean), await peers.q8.output(clean)];
    const [{ states }] = await analyzer.setup.model.encoder.encode([{ ids: clean }]);
    errors.ours.push(100 * relativeError(states.at(-1)!.data, exact));
    errors.theirs.push(100 * relativeError(theirs, exact));
  }
  return [
    { name: "whole analysis, ms", values: analysis, digits: 1 },
    { name: "without its controls, ms", values: uncontrolled, digits: 1 },
    { name: "our plain pass, ms", values: plain, digits: 1 },
    { name: "transformers.js at fp32, ms", values: fp32, digits: 1 },
    { name: "transformers.js at 8 bits, ms", values: q8, digits: 1 },

    { name: "analysis / transformers.js at fp32", values: ratios(analysis, fp32), atMost: 0.8 },
    { name: "without its controls / transformers.js at fp32", values: ratios(uncontrolled, fp32), atMost: 0.65 },
    { name: "analysis / transformers.js at 8 bits", values: ratios(analysis, q8) },
    { name: "error of our last state, % of its norm", values: errors.ours },
    { name: "error of its 8-bit last state, %", values: errors.theirs },
  ];
}

async function againstPyTorch(lab: TimedLab): Promise<Measure[]> {
  const python = await startPython("peers.analysis", { checkpoint, threads: lab.threads });
  const script = packagePath("training/errata_training/peers/lens.py");
  const lens = startProcess(["uv", "run", "--quiet", "--script", script], "TransformerLens needs uv.", {
    PYTHONSAFEPATH: "1",
  });
  await lens.ask({ checkpoint, threads: lab.threads });
  const replySchema = z.object({ milliseconds: z.number(), robustness: z.array(z.array(z.number())) });
  const theirs: number[][][] = [];
  const torch = (wholePasses: boolean) => async (round: number) => {
    const reply = replySchema.parse(await python.ask({ ...pairs[round], wholePasses }));
    theirs[round] = reply.robustness;
    return reply.milliseconds;
  };
  const ofLens: number[][][] = [];
  async function sweepInLens(round: number): Promise<number> {
    const sentences = mapValues(pairs[round], (text) => analyzer.read(text, "A sentence"));
    const word = sentences.noisy.words.findIndex(({ text }, index) => text !== sentences.clean.words[index].text);
    const reply = replySchema.parse(
      await lens.ask(mapValues(sentences, (one) => ({ ids: one.ids, token: lastToken(one, word) }))),
    );
    ofLens[round] = reply.robustness;
    return reply.milliseconds;
  }
  try {
    const { analysis, byPass, byLayer, byLens } = await interleave(
      {
        analysis: (round) => lab.analyze(pairs[round]),
        byPass: torch(true),
        byLayer: torch(false),
        byLens: sweepInLens,
      },
      { rounds: TORCH_ROUNDS, warmUp: 1, restMs: TORCH_REST_MS },
    );
    const differences: number[] = [];
    for (const [round, values] of theirs.entries())
      differences.push(largestDifference((await analyzer.analyze(pairs[round])).errors[0].robustness, values));
    return [
      { name: "whole analysis, ms", values: analysis, digits: 1 },
      { name: "PyTorch, a pass a head, ms", values: byPass, digits: 0 },
      { name: "PyTorch, a layer a head, ms", values: byLayer, digits: 0 },
      { name: "a pass a head / analysis", values: ratios(byPass, analysis), digits: 1, atLeast: 22 },
      { name: "a layer a head / analysis", values: ratios(byLayer, analysis), digits: 1 },
      { name: "TransformerLens, a pass a head, ms", values: byLens, digits: 0 },
      { name: "TransformerLens / analysis", values: ratios(byLens, analysis), digits: 1 },
      {
        name: "its largest difference from PyTorch",
        values: [largestDifference(ofLens, theirs)],
        digits: 6,
        atMost: 0.001,
      },
      { name: "largest difference in a pair's robustness", values: differences, digits: 4 },
    ];
  } finally {
    python.close();
    lens.close();
  }
}

const only = process.argv[2];
const files = new Map([...(await harnessFiles()), ...(only === "pytorch" ? [] : await transformersFiles(checkpoint))]);
await inTab(
  models,
  async (tab) => {
    const harness = await openHarness(tab);
    const lab = await openWarmLab(harness);
    report([
      { name: "threads", values: [lab.threads], digits: 0 },
      { name: "tokens a sentence", values: tabulate(ROUNDS, (round) => ids[WARM_UP + round][0].length), digits: 0 },
    ]);
    if (only !== "pytorch") report(await againstTransformers(harness, lab));
    if (only !== "transformers") report(await againstPyTorch(lab));
  },
  files,
);
