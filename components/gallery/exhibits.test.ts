import { beforeAll, expect, it } from "vitest";
import { mapValues } from "../../lib/arrays.ts";
import { openAnalyzer } from "../../lib/node/open.ts";
import { attentionOf, attentionReading, robustnessHeadsOf } from "../../lib/sentence/readings.ts";
import { EXHIBITS } from "./exhibits.ts";

const analyses = {};
let errors;
const end = (error) => error.distance.at(-1);

beforeAll(async () => {
  const analyzer = await openAnalyzer();
  for (const [name, { view }] of Object.entries(EXHIBITS)) analyses[name] = await analyzer.analyze(view);
  errors = mapValues(analyses, (analysis) => analysis.errors[0]);
});

it("repairs 'a' for 'an', but keeps 'the' for 'a' apart though it is noticed", () => {
  expect(end(errors.repaired)).toBeLessThan(0.1);
  expect(end(errors.grammatical)).toBeGreaterThan(0.5);
  expect(errors.grammatical.noticed.article).not.toBeNull();
});

it("draws a grammatical word nearer, unnoticed", () => {
  expect(Object.values(errors.control.noticed)).toEqual([null, null, null, null]);
  expect(end(errors.control)).toBeLessThan(errors.control.distance[0] - 0.2);
});

it("notices the singular at layer 1, looking at the numeral", () => {
  expect(errors.number.noticed.nounnum).toBe(1);
  expect(errors.number.attention.filter((words) => words[0] === Math.max(...words)).length).toBeGreaterThan(3);
});

it("looks at the verb to repair its preposition", () => {
  const rows = attentionOf(errors.verb, robustnessHeadsOf(errors.verb));
  expect(attentionReading(analyses.verb, errors.verb, rows, "They")).toContain("most at VERB");
  expect(end(errors.verb)).toBeLessThan(0.25);
});

it("notices 'a' at the embedding", () => {
  expect(errors.cheat.noticed.article).toBe(0);
});

it("masks the Robustness Heads, and still closes most of the gap", () => {
  const [unmasked] = analyses.masked.unmasked.errors;
  expect(analyses.masked.mask).toEqual(robustnessHeadsOf(unmasked));
  expect(end(errors.masked)).toBeGreaterThan(end(unmasked));
  expect(end(errors.masked)).toBeLessThan(errors.masked.distance[0] / 2);
});

it("starts a missing word's neighbour at 0", () => {
  expect(errors.missing.distance[0]).toBeCloseTo(0, 6);
  expect(end(errors.missing)).toBeGreaterThan(0.05);
});
