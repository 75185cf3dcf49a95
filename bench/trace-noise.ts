// How far 8 bits move a trace from fp32. lib/tracing/noise.ts holds what follows from it.
// Usage: tsx bench/trace-noise.ts [--model ID]

import { parseArgs } from "node:util";
import { quantile } from "d3";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { shareNoiseOf } from "../lib/tracing/noise.ts";
import { gridOf, isUnderNoise, type Trace } from "../lib/tracing/trace.ts";
import { report } from "./report.ts";

/** From next to no damage to a great deal. The first word in brackets is the clean one. */
const PAIRS = [
  "We waited [an|a] hour for the bus.",
  "He is [an|a] honest man.",
  "It was [a|an] long day.",
  "They arrived [at|to] the station.",
  "I am afraid [of|from] dogs.",
  "She is married [to|with] a doctor.",
  "My brother [works|work] in a bank.",
  "We bought two [tickets|ticket] yesterday.",
  "Many [people|peoples] live here.",
  "The meeting is [on|in] Monday.",
  "Please close [the|a] door.",
  "The [dogs|dog] bark at night.",
].map((text) => ({ clean: text.replace(/\[(\w+)\|\w+\]/, "$1"), noisy: text.replace(/\[\w+\|(\w+)\]/, "$1") }));

const MAPS = ["words", "knockouts"] as const;
const sharesOf = (trace: Trace): number[] =>
  MAPS.flatMap((map) => gridOf(trace, map)!.flatMap((row) => (map === "words" ? row : row.slice(0, -1)))).map(
    (left) => left / trace.damage,
  );

const { model } = parseArgs({ options: { model: { type: "string" } } }).values;
const [exact, rounded] = [await openAnalyzer({ model, precision: "fp32" }), await openAnalyzer({ model })];
const [damages, shares, scaled]: number[][] = [[], [], []];
for (const pair of PAIRS) {
  const [theirs, ours] = [await exact.trace(pair, { maps: MAPS }), await rounded.trace(pair, { maps: MAPS })];
  if (String(ours.output) !== String(theirs.output)) {
    console.log(`Left out, since its translations differ: ${pair.clean}`);
    continue;
  }
  const expected = sharesOf(theirs);
  const errors = sharesOf(ours).map((share, cell) => Math.abs(share - expected[cell]));
  console.log(
    `${theirs.damage.toFixed(4)} nats, ${ours.damage.toFixed(4)} at 8 bits; a share is off by up to ${Math.max(...errors).toFixed(3)}`,
  );
  damages.push(Math.abs(ours.damage / theirs.damage - 1));
  scaled.push(...errors.map((error) => error / shareNoiseOf(ours.damage, "int8")));
  if (!isUnderNoise(ours)) shares.push(...errors);
}
report([
  { name: "error of the damage, as a share of it", values: damages, digits: 3 },
  { name: "error of a share that is drawn", values: shares, digits: 3 },
  { name: "the same, 99th percentile", values: [quantile(shares, 0.99)!], digits: 3 },
  { name: "a cell's error over the stated noise, 99th percentile", values: [quantile(scaled, 0.99)!], atMost: 1 },
]);
