import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { mapValues } from "../base/arrays.ts";
import { readJson } from "../node/files.ts";
import { readShards } from "./node/shard-file.ts";
import { parseStudy } from "./study-file.ts";
import { mergeShards } from "./sums/merge.ts";

// Files as releases wrote them. They are never written again: later releases must go on reading them.
const stored = () => JSON.parse(readFileSync("fixtures/stored/study-v1.json", "utf8"));

it("reads a version 1 study whole", () => {
  expect(parseStudy(stored())).toMatchObject(stored());
});

it("reads a study with the standardised measures whole", () => {
  const file = JSON.parse(readFileSync("fixtures/stored/study-v1-standardised.json", "utf8"));
  expect(Object.keys(file.results.prep)).toEqual(expect.arrayContaining(["standardised", "calibrated", "paired"]));
  expect(parseStudy(file)).toMatchObject(file);
});

it("reads a traced study, with a causal test that had no references, whole", () => {
  const file = JSON.parse(readFileSync("fixtures/stored/study-v1-traced.json", "utf8"));
  expect([file.results.prep.traced.n, file.causal.unmasked.damage.value].every((value) => value > 0)).toBe(true);
  expect(parseStudy(file)).toEqual({ ...file, model: { ...file.model, kind: "translate" } });
});

it("reads a causal model's study, with its minimal pairs, blocks and chance line, whole", async () => {
  const file = await readJson("fixtures/stored/study-v1-causal.json.gz");
  expect([file.minimalPairs, file.unrelated, file.results.prep.byBlock].every(Boolean)).toBe(true);
  expect(parseStudy(file)).toEqual(file);
});

it("merges a version 1 shard", async () => {
  const merged = await mergeShards(readShards(["fixtures/stored/study-v1-shard.json"]));
  // The stored intervals took Student's t from a series, which was within 1% of it.
  const near = ([low, high]) =>
    [low, high].map((end) => expect.toSatisfy((value) => Math.abs(value - end) <= 1e-5 + (high - low) / 200));
  const ends = (value) =>
    value &&
    (typeof value[0] === "number" ? near(value) : Array.isArray(value) ? value.map(ends) : mapValues(value, ends));
  const expected = JSON.parse(JSON.stringify(stored()), (key, value) =>
    /intervals?$/i.test(key) ? ends(value) : value,
  );
  expect(merged).toMatchObject(expected);
});

it("names what is wrong with a file", () => {
  expect(() => parseStudy({ ...stored(), version: 2 }, "a.json")).toThrow(/a.json has format version 2/);
  expect(() => parseStudy(null)).toThrow(/The study file cannot be read/);
  const short = stored();
  short.results.prep.agreement.pop();
  expect(() => parseStudy(short)).toThrow(/results.prep.agreement/);
});
