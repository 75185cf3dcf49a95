// Times the divergence tagger against the same model in PyTorch, and compares their logits.
//
//   npm run setup && npx tsx bench/divergence.ts [PYTHON [TAGGER]]
//
// Both are timed from text to logits, loaded and warm. PyTorch runs at fp32, on batches sorted by length.

import { availableParallelism } from "node:os";
import { z } from "zod";
import { mean } from "../lib/base/arrays.ts";
import { interleave, ratios, timed } from "../lib/base/timing.ts";
import { sidesOf } from "../lib/divergence/judge.ts";
import type { Logits } from "../lib/divergence/tagger/heads.ts";
import { openDivergenceTagger } from "../lib/divergence/tagger/node/open.ts";
import { SHIPPED_TAGGER } from "../lib/divergence/tagger/node/packs.ts";
import { askPython } from "../lib/node/python.ts";
import { textsOf } from "../lib/text/words.ts";
import { firstLines } from "../testing/corpus.ts";
import { largestDifference } from "../testing/numbers.ts";
import { report } from "./report.ts";

const [PAIRS, ROUNDS, TORCH_BATCH] = [256, 3, 16];
const [python, folder = SHIPPED_TAGGER] = process.argv.slice(2);

const [sources, targets] = await Promise.all(["wmt-dev", "wmt-dev-fr"].map((name) => firstLines(name, PAIRS)));
const pairs = sources.map((source, line) => sidesOf({ source, target: targets[line] }));

const replySchema = z.object({
  milliseconds: z.number(),
  logits: z.array(z.object({ pair: z.number(), words: z.array(z.array(z.number())) })),
});

const tagger = await openDivergenceTagger({ tagger: folder });
await tagger.logits(pairs.slice(0, TORCH_BATCH));
let [ours, theirs]: Logits[][] = [[], []];
const { errata, torch } = await interleave(
  {
    errata: () => timed(async () => (ours = (await tagger.logits(pairs)) as Logits[])),
    async torch() {
      const request = {
        tagger: folder,
        pairs: pairs.map((sides) => sides.map(({ text, words }) => ({ text, words: textsOf(words) }))),
        threads: availableParallelism(),
        batchSize: TORCH_BATCH,
      };
      const reply = replySchema.parse(await askPython("peers.tagger", request, python));
      theirs = reply.logits;
      return reply.milliseconds;
    },
  },
  { rounds: ROUNDS },
);

const perSecond = (times: number[]): number[] => times.map((time) => (1000 * PAIRS) / time);
const { thresholds } = tagger.manifest.tagger;
const [ourPairs, theirPairs] = [ours, theirs].map((all) => all.map(({ pair }) => pair));
const [ourWords, theirWords] = [ours, theirs].map((all) => all.flatMap(({ words }) => words.flat()));
const agreement = (a: number[], b: number[], threshold: number): number[] => [
  100 * mean(a.map((logit, index) => Number(logit > threshold === b[index] > threshold))),
];

console.log(`${PAIRS} pairs on ${availableParallelism()} cores`);
report([
  { name: "Errata, pairs a second", values: perSecond(errata), digits: 1 },
  { name: "PyTorch, pairs a second", values: perSecond(torch), digits: 1 },
  { name: "speed-up", values: ratios(torch, errata), atLeast: 2.2 },
  { name: "largest difference in a pair's logit", values: [largestDifference(ourPairs, theirPairs)], digits: 3 },
  { name: "pairs with PyTorch's tag, %", values: agreement(ourPairs, theirPairs, thresholds.pair), atLeast: 98 },
  { name: "words with PyTorch's tag, %", values: agreement(ourWords, theirWords, thresholds.word), atLeast: 98 },
]);
