import { beforeAll, expect, it } from "vitest";
import { largestDifference } from "../../testing/numbers.ts";
import { mean } from "../base/arrays.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import { attentionFigure } from "./figures/sentence-heads.ts";
import { distanceFigure, probeFigure } from "./figures/sentence.ts";
import { distanceReading, fittingProbe } from "./readings.ts";
import { showAnalysis } from "./shown.ts";

let analyzer;
beforeAll(async () => {
  analyzer = await openAnalyzer();
});

/** "a [clean/noisy] word". */
async function subjectOf(text, { published = false, ...request } = {}) {
  const [clean, noisy] = ["$1", "$2"].map((side) => text.replace(/\[(.*?)\/(.*?)\]/g, side));
  const analysis = showAnalysis(await analyzer.analyze({ clean, noisy, ...request }), published);
  return { analysis, error: analysis.errors[0] };
}
const verdictOn = async (text, request) => distanceFigure(await subjectOf(text, request)).reading;

it.each([
  "Everything depends [on/of] the weather.",
  "Three [students/student] asked a question.",
  "She ate [an/a] apple in the garden.",
])("calls %s repaired", async (text) => {
  expect(await verdictOn(text)).toMatch(/^Repaired/);
});

it.each([
  [0.1, "and the controls do not fall."],
  [0.85, "That is too little to call a repair."],
])("gives no fall of 0%% for controls that rise, beside a word that ends at %d", async (end, ending) => {
  const { analysis, error } = await subjectOf("She ate [an/a] apple.");
  expect(distanceReading(analysis, { ...error, distance: [0.9, end], controls: [{ distance: [0.6, 0.7] }] })).toContain(
    ending,
  );
});

it.each([
  ["She ate [an/a] apple.", /^Repaired: /],
  ["We talked [about/of] the war.", /^Repaired, if an error/],
  ["It is [a/an] historic day.", /^(?!Repaired: )/],
  ["I ate [a/an] apple.", /^(?!Repaired: )/],
])("calls %s an error only if it is sure", async (text, verdict) => {
  expect(await verdictOn(text)).toMatch(verdict);
});

it.each([
  ["I explained [to /]him the rule.", "missing"],
  ["She ate [an/a] apple.", "article"],
  ["She ate [an/my] apple.", undefined],
])("opens %s on the probe that fits, if any does", async (text, type) => {
  const { analysis, error } = await subjectOf(text);
  expect(fittingProbe(analysis, error)).toBe(type);
});

it.each([
  "She ate [an/my] apple in the garden.",
  "He bought [the/this] bicycle for his sister.",
  "He bought [a/the] bicycle for his sister.",
  "We found [a/the] cat in the garden.",
  "I like [the/those] shoes.",
  "The cat sat [on/under] the mat.",
  "We have two [dogs/cats] at home.",
  "She bought a [car/vehicle] last year.",
  "It was a [big/large] house.",
  "The [dog/dogs] barked all night.",
])("does not call the grammatical %s repaired, though its distance falls", async (text) => {
  expect(await verdictOn(text)).toMatch(/^It falls.*(Context alone|like meaning)/);
});

it("holds an error to the user's own control too, and says why one cannot serve", async () => {
  const text = "Everything depends [on/of] the weather.";
  expect(await verdictOn(text, { control: "upon" })).toContain("Context alone");
  for (const [control, why] of [
    ["next to", "one word"],
    ["on", "the clean word"],
    ["Of", "the error itself"],
  ]) {
    const { analysis, error } = await subjectOf(text, { control });
    expect([analysis.hints[0], error.controls.length]).toEqual([expect.stringContaining(why), 3]);
  }
});

it.each([false, true])("measures a control as it would that word as an error (published: %s)", async (published) => {
  const request = { published, mask: parseMask("2.6") };
  const { error } = await subjectOf("Three [students/student] asked.", request);
  const asErrors = [];
  for (const { text } of error.controls)
    asErrors.push((await subjectOf(`Three [students/${text}] asked.`, request)).error);
  const distances = (items) => items.map(({ distance }) => distance);
  expect(largestDifference(distances(error.controls), distances(asErrors))).toBeLessThan(1e-5);
  expect(error.specificGain[3][1]).toBeCloseTo(error.gain[3][1] - mean(asErrors.map(({ gain }) => gain[3][1])), 5);
});

it("gives each of many errors the controls that it has when it is the only one controlled", async () => {
  const text = "[The/A] [boys/boy] sat [on/of] [the/a] [wall/walls] [in/at] [the/a] park.";
  const { analysis } = await subjectOf(text);
  const { errors } = (await subjectOf(text, { controlled: 6 })).analysis;
  expect(errors.map(({ controls }) => controls.length)).toEqual([0, 0, 0, 0, 0, 0, 3]);
  expect(largestDifference(errors[6].specificGain, analysis.errors[6].specificGain)).toBeLessThan(1e-5);
});

it("moves the standardised curve by exactly a masked head's gain, for a word of several subwords", async () => {
  const { analysis, error } = await subjectOf("The girl [resemble/resembles] her.", { mask: parseMask("3.5") });
  expect(analyzer.read(analysis.noisy, "It").wordTokens[error.word].length).toBeGreaterThan(1);
  const [before] = analysis.unmasked.errors;
  expect(error.distance[3] - before.distance[3]).toBeCloseTo(before.gain[2][4], 5);
});

it("compares whole words, not their last subwords", async () => {
  const text = "The dog [isn't/aren't] here.";
  expect((await subjectOf(text, { published: true })).error.distance[0]).toBeCloseTo(0, 6);
  expect((await subjectOf(text)).error.distance[0]).toBeGreaterThan(0.1);
});

it("notices nothing at the embedding, where the paper's probe distrusts every 'a'", async () => {
  const text = "It was [the/a] best day of the year.";
  expect((await subjectOf(text, { published: true })).error.noticed.article).toBe(0);
  expect((await subjectOf(text)).error.noticed.article).not.toBe(0);
});

it("reads the probe at an extra word itself", async () => {
  const { analysis, error } = await subjectOf("They discussed [/about ]the plan.", { published: true });
  const type = fittingProbe(analysis, error);
  expect(probeFigure(analysis, error, type).reading).toMatch(/^The extra word probe first notices “about”/);
});

it("takes the user's tags for controls and error types", async () => {
  const text = "They [record/records] music.";
  expect((await subjectOf(text, { tags: { 1: "NOUN" } })).error).toMatchObject({
    type: "nounnum",
    controls: { length: 3 },
  });
  expect((await subjectOf(text, { tags: { 1: "VERB" } })).error).toMatchObject({
    type: "agreement",
    controls: [{ text: "recorded" }, {}, {}],
  });
});

it.each(["tags", "words"])("names the strongest column of the attention map by %s", async (by) => {
  const { columns, cells, reading } = attentionFigure(await subjectOf("She ate [an/a] apple in the garden."), by);
  const totals = columns.map(({ scale, emphasis }, column) =>
    scale || emphasis ? 0 : mean(cells.map((row) => row[column].value)),
  );
  const { label, name } = columns[totals.indexOf(Math.max(...totals))];
  expect(reading).toContain(`look most at ${by === "tags" ? name : `“${label}”`}`);
});
