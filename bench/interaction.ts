// From a key or a click to the painted charts, taking turns with transformers.js's fp32 pass over the same pair in
// another browser. Needs `uv sync --group peers` in training/.

import { availableParallelism } from "node:os";
import type { Page } from "@playwright/test";
import { mean } from "../lib/base/arrays.ts";
import { interleave, ratios } from "../lib/base/timing.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { downloadCheckpoint } from "../lib/model/checkpoint/node/hub.ts";
import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { openTagger } from "../lib/sentence/node/open.ts";
import { writeSentenceLink } from "../lib/site/links/sentence-link.ts";
import { splitWords } from "../lib/text/words.ts";
import { harnessFiles, openHarness } from "./harness.ts";
import { ntrexPairs } from "./ntrex-pairs.ts";
import { openQuietly, PAUSE_MS, timeLink, timeToggle, timeToPaint } from "./painted.ts";
import { type Measure, report } from "./report.ts";
import { inTab } from "./tab.ts";
import { openTransformers, transformersFiles } from "./transformers-peer.ts";

const EDITS = { rounds: 30, warmUp: 10 };
const TOGGLES = { rounds: 12, warmUp: 2 };

const models = new ModelFolder();
await ensureDefaultPack(models);
const { layers, heads } = (await models.manifest(DEFAULT_MODEL, "int8")).network;
const pairs = await ntrexPairs(EDITS.rounds + EDITS.warmUp, await openTagger("en"));
const analyzer = await openAnalyzer();
const ids = pairs.map(({ clean, noisy }) => [clean, noisy].map((text) => analyzer.read(text, "A sentence").ids));
await analyzer.release();
const checkpoint = process.env.ERRATA_CHECKPOINT || (await downloadCheckpoint(DEFAULT_CHECKPOINT));

type Pair = (typeof pairs)[number];

/** Types the error word's last letter. */
async function timeEdit(page: Page, { clean, noisy }: Pair): Promise<number> {
  const cleanWords = splitWords(clean);
  const caret = splitWords(noisy).find(({ text }, word) => text !== cleanWords[word].text)!.end - 1;
  await timeLink(page, writeSentenceLink({ clean, noisy: noisy.slice(0, caret) + noisy.slice(caret + 1) }));
  await page.locator('[aria-label="Noisy sentence"]').evaluate((field: HTMLTextAreaElement, at) => {
    field.focus();
    field.setSelectionRange(at, at);
  }, caret);
  await page.waitForTimeout(PAUSE_MS);
  return timeToPaint(page, "keydown", () => page.keyboard.down(noisy[caret]));
}

/** Masks one head of each layer in turn, each from the unmasked model. */
async function timeToggles(page: Page, pair: Pair, head: number): Promise<number> {
  const times: number[] = [];
  for (let layer = 1; layer <= layers; layer++) {
    await timeLink(page, writeSentenceLink(pair));
    times.push(await timeToggle(page, layer, head));
  }
  return mean(times);
}

function measures(name: string, { ours, plain }: Record<"ours" | "plain", number[]>, atMost: number): Measure[] {
  return [
    { name: `${name}, ms`, values: ours, digits: 1 },
    { name: "transformers.js at fp32, ms", values: plain, digits: 1 },
    { name: "Their ratio", values: ratios(ours, plain), atMost },
  ];
}

await inTab(
  models,
  (harness) =>
    inTab(models, async ({ page, address }) => {
      const peer = await openTransformers(await openHarness(harness), "fp32", Math.min(4, availableParallelism()));
      await openQuietly(page, address);
      async function plain(round: number): Promise<number> {
        await page.waitForTimeout(PAUSE_MS);
        return peer.pass(ids[round]);
      }
      const edits = await interleave({ ours: (round) => timeEdit(page, pairs[round]), plain }, EDITS);
      const toggles = await interleave(
        { ours: (round) => timeToggles(page, pairs[round], (round % heads) + 1), plain },
        TOGGLES,
      );
      report([...measures("Key to painted charts", edits, 0.8), ...measures("Click to painted charts", toggles, 0.6)]);
    }),
  new Map([...(await harnessFiles()), ...(await transformersFiles(checkpoint))]),
);
