import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tabulate } from "../../../base/arrays.ts";
import { seededRandom, shuffled } from "../../../base/random.ts";
import { alignerOf, readAligner } from "./aligner.ts";
import { alignmentScores, trainAligner, type WordPair } from "./train.ts";

const random = seededRandom("aligner");
const vocabulary = tabulate(12, String);
// The target swaps the first two words, and ends with one that translates nothing.
const pairs = tabulate(60, (): WordPair => {
  const [a, b, c, d] = shuffled(vocabulary, random);
  return [[a, b, c, d].map((word) => `s${word}`), [b, a, c, d, "x"].map((word) => `t${word}`)];
});
const align = alignerOf(trainAligner(pairs));

test("it learns a lexicon from pairs alone", () => {
  expect(align(["s1", "s2", "s3"], ["t3", "tx", "t1", "t2"])).toEqual([2, null, 0, 1]);
});

test("order tells repeated words apart, and spelling links unknown ones", () => {
  expect(align(["s1", "s2", "s1", "s3"], ["t1", "t3", "t1", "t2"])).toEqual([2, 3, 0, 1]);
  expect(align(["Zurich", "Genève"], ["Geneve", "Zürich"])).toEqual([1, 0]);
});

test("a stored aligner opens", () => {
  const stored = readAligner(JSON.parse(readFileSync("fixtures/stored/aligner-v1.json", "utf8")));
  expect(stored(["the", "station"], ["la", "gare"])).toEqual([0, 1]);
});

test("a possible link is right, but is not missed", () => {
  const gold = { pair: pairs[0], sure: new Set(["0-0", "3-3"]), possible: new Set(["0-0", "3-3", "1-1", "2-2"]) };
  const scores = alignmentScores(() => [0, 1, 0, null], [gold]);
  expect(scores).toEqual({ precision: 2 / 3, recall: 1 / 2, errorRate: 1 - 3 / 5 });
});
