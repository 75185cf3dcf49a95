// The share of BLiMP's pairs that a study passes at 8 bits, beside transformers at fp32 on the same pairs.
// Usage: tsx bench/blimp.ts [--model ID] [--pairs N], where N is of each set.

import { parseArgs } from "node:util";
import { group, max } from "d3";
import { z } from "zod";
import { table } from "../cli/shared/table.ts";
import { mean } from "../lib/base/arrays.ts";
import { seededRandom, shuffled } from "../lib/base/random.ts";
import type { PairEntry } from "../lib/corpus/entry.ts";
import { readCorpus } from "../lib/corpus/read.ts";
import { openCorpus } from "../lib/corpus/node/corpora.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { checkpointFolder } from "../lib/model/node/python-checkpoint.ts";
import { askPython } from "../lib/node/python.ts";
import { report } from "./report.ts";

const options = {
  model: { type: "string", default: "distilgpt2" },
  pairs: { type: "string", default: "100" },
} as const;
const { values } = parseArgs({ options });
const perSet = z.coerce.number("--pairs takes a number.").int().positive().parse(values.pairs);

const analyzer = await openAnalyzer({ model: values.model, probes: false });
const { manifest } = analyzer.setup.model;
if (manifest.kind !== "causal") throw new Error(`${manifest.id} is not a decoder-only model.`);

const all: PairEntry[] = [];
for await (const entry of (await openCorpus("blimp")).entries()) if (entry.kind === "pair") all.push(entry);
const pairs = [...group(all, ({ set }) => set).values()].flatMap((ofSet) =>
  shuffled(ofSet, seededRandom("bench")).slice(0, perSet),
);

const lines = pairs.map(({ clean, noisy, set }) =>
  JSON.stringify({ sentence_good: clean, sentence_bad: noisy, UID: set }),
);
const corpus = await readCorpus({ name: "blimp.jsonl", bytes: () => new Blob([lines.join("\n")]).stream() });
const margins = new Map<string, number>();
const keyOf = ({ clean, noisy }: { clean: string; noisy: string }): string => `${clean}\n${noisy}`;
const { minimalPairs } = await analyzer.study(
  { ...corpus, sha256: "", count: pairs.length },
  {},
  { onRows: (rows) => rows.forEach((row) => margins.set(keyOf(row), row.surprisal!.noisy - row.surprisal!.clean)) },
);
await analyzer.release();

const checkpoint = await checkpointFolder(manifest, new ModelFolder());
const texts = pairs.flatMap(({ clean, noisy }) => [clean, noisy]);
const totals = z.array(z.number()).parse(await askPython("peers.minimal_pairs", { checkpoint, texts }));
const scored = pairs.map((pair, index) => ({
  set: pair.set,
  ours: margins.get(keyOf(pair)),
  theirs: totals[2 * index + 1] - totals[2 * index],
}));
const passedBy = (among: typeof scored): number => 100 * mean(among.map(({ theirs }) => Number(theirs > 0)));

const { all: whole, sets } = minimalPairs!;
console.log(
  table([
    ["% passed", "ours", "transformers"],
    ...sets.map(({ name, passed }) => [
      name,
      (100 * passed.value).toFixed(1),
      passedBy(scored.filter(({ set }) => set === name)).toFixed(1),
    ]),
  ]),
);
// A pair whose two sentences are the same has no row.
const both = scored.flatMap(({ ours, theirs }) => (ours === undefined ? [] : [{ ours, theirs }]));
const differences = both.map(({ ours, theirs }) => Math.abs(ours - theirs));
report([
  { name: "pairs that the study scored", values: [whole.n], digits: 0, atLeast: pairs.length },
  { name: "passed at 8 bits, %", values: [100 * whole.passed.value] },
  { name: "passed in transformers, %", values: [passedBy(scored)] },
  { name: "their difference, points", values: [Math.abs(100 * whole.passed.value - passedBy(scored))], atMost: 1 },
  {
    name: "pairs with another verdict, %",
    values: [100 * mean(both.map(({ ours, theirs }) => Number(ours > 0 !== theirs > 0)))],
  },
  { name: "difference in a pair's margin, nats", values: differences, digits: 3 },
  { name: "the largest", values: [max(differences)!], digits: 3 },
]);
