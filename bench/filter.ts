// What the default filter drops of good pairs and of bad ones, on text that the tagger was not trained or tuned on.
//
//   npx tsx bench/filter.ts [TAGGER]

import { createReadStream } from "node:fs";
import { quantile } from "d3";
import { mean } from "../lib/base/arrays.ts";
import { seededRandom, shuffled } from "../lib/base/random.ts";
import { obtain } from "../lib/corpus/node/corpora.ts";
import { openPairFiles } from "../lib/corpus/node/open-pairs.ts";
import type { ParallelPair } from "../lib/corpus/pairs.ts";
import { publicFile } from "../lib/corpus/public-files.ts";
import { flawFinder, withFlaws } from "../lib/divergence/filter/flaws.ts";
import { findSlips } from "../lib/divergence/filter/slips.ts";
import { reasonAt, safeThreshold, type Verdict, verdictOf } from "../lib/divergence/filter/verdict.ts";
import { sidesOf } from "../lib/divergence/judge.ts";
import { corruptPair } from "../lib/divergence/synthetic/corrupt.ts";
import { corruptionResources } from "../lib/divergence/synthetic/node/corrupter.ts";
import { CORRUPTION_TYPES } from "../lib/divergence/synthetic/types.ts";
import { openDivergenceTagger } from "../lib/divergence/tagger/node/open.ts";
import { readRefresd } from "../lib/divergence/tagger/refresd.ts";
import { f1At } from "../lib/divergence/tagger/weighted-f1.ts";
import { report } from "./report.ts";

const [NEWS, MEDICAL, BAD] = [500, 600, 200];
const TARGETS = { lexical: 50, phrase: 85, deletion: 90, negation: 90, number: 90, name: undefined };
const DENIES = /\b(not|never|no|without|cannot)\b|n['’]t\b/i;

const { tag, manifest } = await openDivergenceTagger({ tagger: process.argv[2] });
const safe = safeThreshold(manifest.tagger.calibration);
const judge = withFlaws(tag, await flawFinder(["en", "fr"]));
const verdicts = async (pairs: ParallelPair[]): Promise<Verdict[]> => (await judge(pairs.map(sidesOf))).map(verdictOf);
const dropped = (found: Verdict[], threshold = safe): number[] => [
  100 * mean(found.map((verdict) => Number(reasonAt(verdict, threshold) !== null))),
];

async function pairsOf(source: string, target: string): Promise<ParallelPair[]> {
  const pairs = [];
  for await (const pair of (await openPairFiles(source, target)).pairs()) pairs.push(pair);
  return shuffled(pairs, seededRandom(1, source));
}

const [ntrex, wmt, tico] = [
  await pairsOf("ntrex", "ntrex-fr"),
  await pairsOf("wmt-dev", "wmt-dev-fr"),
  await pairsOf("tico19", "tico19-fr"),
];
const medical = tico.filter(({ fault }) => !fault);
const good = await verdicts(medical.slice(0, MEDICAL));
for (const [name, found] of Object.entries({
  NTREX: await verdicts(ntrex.slice(0, NEWS)),
  "wmt-dev": await verdicts(wmt.slice(0, NEWS)),
  "TICO-19": good,
})) {
  report([
    { name: `${name}: % dropped`, values: dropped(found), atMost: 10, digits: 1 },
    { name: `${name}: % dropped by --strict`, values: dropped(found, 0.5), digits: 1 },
  ]);
}

const refresd = await obtain(publicFile("refresd/REFreSD_rationale"));
const labelled = (await readRefresd(createReadStream(refresd), refresd)).filter((_, row) => row % 2 === 1);
const strict = (await judge(labelled.map(({ sides }) => sides))).map((outcome, row) => ({
  score: Number(reasonAt(verdictOf(outcome), 0.5) !== null),
  positive: labelled[row].divergent,
}));
report([{ name: "REFreSD: F1 of --strict", values: [100 * f1At(strict, 0.5).weighted], atLeast: 84, digits: 1 }]);

const some = ntrex.slice(0, BAD);
const misaligned = tico.filter(({ fault }) => fault).sort((a, b) => a.line - b.line);
const slipped = (await verdicts(misaligned)).map((verdict, index) => ({ ...verdict, line: misaligned[index].line }));
const unrelated = await verdicts(some.map((pair, index) => ({ ...pair, target: ntrex[BAD + index].target })));
report([
  { name: "unrelated pairs: % dropped", values: dropped(unrelated), atLeast: 99, digits: 1 },
  { name: "TICO-19's misaligned lines: % dropped", values: dropped(slipped), digits: 1 },
]);
console.log(`Slips among those lines: ${JSON.stringify(findSlips(slipped, safe))}`);

// The threshold at which a tenth of TICO-19's good pairs go, with those that go at any threshold.
const atTenth = quantile(good, 0.9, (verdict) => (reasonAt(verdict, 1) ? 1 : verdict.score))!;
const resources = await corruptionResources(await openPairFiles("tico19", "tico19-fr"), CORRUPTION_TYPES);
for (const type of CORRUPTION_TYPES) {
  const corrupted: ParallelPair[] = [];
  for (const pair of medical.filter(({ source }) => type !== "negation" || DENIES.test(source))) {
    const made = corruptPair(pair, type, pair.line, resources);
    if ("source" in made && corrupted.push({ ...pair, source: made.source.text }) === BAD) break;
  }
  const found = await verdicts(corrupted);
  report([
    {
      name: `${type}, of ${found.length}: % found at 10% false alarms`,
      values: dropped(found, atTenth),
      atLeast: TARGETS[type],
      digits: 1,
    },
    { name: `${type}: % dropped`, values: dropped(found), digits: 1 },
  ]);
}
