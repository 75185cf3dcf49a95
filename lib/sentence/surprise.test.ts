import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { tinyFolder } from "../../testing/tiny-models.ts";
import { sum } from "../base/arrays.ts";
import { signed } from "../base/format.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import { addPack } from "../model/node/add-pack.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { attentionFigure, headFigure } from "./figures/sentence-heads.ts";
import { distanceFigure } from "./figures/sentence.ts";
import { surprisalFigure } from "./figures/surprisal.ts";
import { readableWords } from "./readable-words.ts";
import { distanceReading, errorCaveat } from "./readings.ts";
import { showAnalysis } from "./shown.ts";
import { excessAt, expectedReading, revealingWord, surprisalReading, wordPairs } from "./surprise.ts";

let analyzer;
const models = new ModelFolder(scratchFolder(afterAll));
beforeAll(async () => {
  await addPack(tinyFolder("tiny-gpt2"), { models, id: "tiny" });
  analyzer = await openAnalyzer({ models, model: "tiny" });
});

/** "a [clean/noisy] word". */
async function analysed(text, request = {}) {
  const [clean, noisy] = ["$1", "$2"].map((side) => text.replace(/\[(.*?)\/(.*?)\]/g, side));
  return showAnalysis(await analyzer.analyze({ clean, noisy, ...request }), false);
}

/** The tiny model knows no English, so every word costs 3 nats here, and the named noisy ones so much more. */
async function surprisedAt(text, excess) {
  const analysis = await analysed(text);
  const surprisal = {
    clean: analysis.cleanWords.map(() => 3),
    noisy: analysis.words.map((word) => 3 + (excess[word.text] ?? 0)),
  };
  return { ...analysis, surprisal };
}

const KINDS = [
  "It depends [on/of] the weather.",
  "She is [the /]best doctor in town.",
  "They discussed [/about ]the plan today.",
  "She [always drinks/drinks always] tea at home.",
  "He waited [for an/to a] hour at [the /]station today.",
  "[The /]dog barks[./]",
];

it.each(KINDS)("draws each word of %s once, and its differences add up to the sentences'", async (text) => {
  const analysis = await analysed(text);
  const { clean, noisy } = analysis.surprisal;
  const drawn = surprisalFigure(analysis).series.map(({ values }) => values.filter((value) => value !== null).sort());
  expect(drawn).toEqual([clean.toSorted(), noisy.toSorted()]);
  expect(sum(wordPairs(analysis).map((pair) => excessAt(analysis.surprisal, pair)))).toBeCloseTo(
    sum(noisy) - sum(clean),
  );
});

it.each(KINDS)("offers for %s the very words that the analysis then reads", async (text) => {
  const first = await analysed(text);
  const offered = first.errors.map((error) => readableWords(first, error));
  for (const after of [1, 2, 99]) {
    const moved = await analysed(text, { after });
    expect(moved.errors.map(({ word }) => word)).toEqual(offered.map((words) => words[after] ?? words.at(-1)));
    expect(moved.errors.map((error) => readableWords(moved, error))).toEqual(offered);
  }
});

it.each([
  [KINDS[0], { of: 5 }, /prefers the clean sentence, by 5.0 nats.* 150 times.*at “of”, the changed word itself: \+5.0/],
  [KINDS[0], { of: -2, weather: 4 }, /clean sentence, by 2.0 nats.*at “weather”, after the change: \+4.0/],
  [KINDS[0], { of: -2 }, /prefers the noisy sentence, by 2.0 nats.*likely\. No word/],
  [KINDS[0], { of: 0.05 }, /about equally likely/],
  [KINDS[1], { best: 2 }, /prefers the noisy sentence, by 1.0 nats.*fewer words.*“best”, just after the gap/],
])("reads %s with %o", async (text, excess, reading) => {
  expect(surprisalReading(await surprisedAt(text, excess))).toMatch(reading);
});

it.each([
  ["She ate [an/a] apple today.", { a: 5 }, "apple"],
  ["I saw [this/these] old dog.", { these: 1, dog: 6 }, "dog"],
  [KINDS[0], { of: 6, the: 2 }, undefined],
  [KINDS[0], { the: 0.5 }, undefined],
  ["It depends [on/of] the two [dogs/dog].", { of: 2, dog: 9 }, undefined],
])("points %s with %o to %s", async (text, excess, word) => {
  const analysis = await surprisedAt(text, excess);
  const [error] = analysis.errors;
  expect(analysis.words[revealingWord(analysis, error)]?.text).toBe(word);
  expect(/shows (?:only|most) at “(.*?)”/.exec(errorCaveat(analysis, error))?.[1]).toBe(word);
});

it.each([
  [KINDS[0], { of: 5 }, /^Repaired/],
  [KINDS[0], { of: 0.2 }, /^It falls.*hardly surprises/],
  ["She ate [an/a] apple.", { a: 5 }, /^It falls.*shows only at “apple”/],
])("calls a fall at %s with %o a repair only if the model has met the error", async (text, excess, verdict) => {
  const analysis = await surprisedAt(text, excess);
  const fallen = { mayBeGrammatical: false, distance: [0.9, 0.5, 0.1], controls: [{ distance: [0.9, 0.9, 0.9] }] };
  expect(distanceReading(analysis, { ...analysis.errors[0], ...fallen })).toMatch(verdict);
});

it("names a later word in every reading, and neither calls it repaired nor draws it over a corpus", async () => {
  const analysis = await analysed(KINDS[0], { after: 2 });
  const subject = { analysis, error: analysis.errors[0] };
  const band = [0.9, 0.5, 0.2];
  const corpus = { name: "news", result: { distance: { quantiles: { p10: band, p25: band, p75: band, p90: band } } } };
  const figures = [distanceFigure(subject, corpus), headFigure(subject, "gain"), attentionFigure(subject, "words")];
  for (const { title, reading } of figures) {
    expect(reading).toContain("“weather”");
    expect(title + reading).not.toMatch(/repair/i);
  }
  expect(figures[0].bands).toEqual([]);
  expect(figures[2].columns.map(({ label }) => label)).toEqual(["It", "depends", "of", "the", "weather", "start"]);
  for (const row of figures[2].cells) expect(sum(row.map(({ value }) => value))).toBeCloseTo(1);
});

it.each([[[]], [parseMask("1.*")]])(
  "shows no control that the model has not yet seen, under the mask %j",
  async (mask) => {
    const analysis = await analysed("She [always drinks/drinks always] tea at breakfast.", { mask });
    const [error] = analysis.errors;
    expect([error.controls, error.specificGain]).toEqual([[], null]);
    expect(distanceReading(analysis, error)).not.toContain("grammatical");
    expect((await analysed(KINDS[0], { mask })).errors[0].controls).toHaveLength(3);
  },
);

it("takes the specific gain against the seen controls alone", async () => {
  const text = "It depends [on/of] the weather.";
  const gainOf = ({ errors: [{ controls, specificGain }] }) => [controls.length, specificGain];
  const expected = gainOf(await analysed(text));
  const controlsFor = analyzer.controlsFor.bind(analyzer);
  vi.spyOn(analyzer, "controlsFor").mockImplementationOnce((...args) => {
    const controls = controlsFor(...args);
    const later = analyzer.read("It depends on the price.", "The control");
    return [...controls, { ...controls[0], ...later }];
  });
  expect(gainOf(await analysed(text))).toEqual(expected);
});

it("gives the differences with and without a mask a labelled line each", async () => {
  const { notes, series } = surprisalFigure(await analysed(KINDS[0], { mask: parseMask("1.*") }));
  expect(notes.map(({ label }) => label)).toEqual(["clean word", "noisy − clean", "with the mask"]);
  const [clean, ...noisy] = series.map(({ values }) => values[2]);
  expect(notes.slice(1).map(({ values }) => values[2])).toEqual(noisy.map((value) => signed(value - clean, 1)));
});

it("speaks of no chart in a caveat, which the terminal prints too", async () => {
  for (const analysis of [await analysed(KINDS[1]), await analysed(KINDS[0], { after: 1 })])
    expect(errorCaveat(analysis, analysis.errors[0])).not.toContain("chart");
});

it("holds a masked sentence against no unmasked one", async () => {
  const [plain, masked] = [await analysed(KINDS[0]), await analysed(KINDS[0], { mask: parseMask("1.*") })];
  expect(surprisalReading(masked)).toContain(surprisalReading(plain).replace("The model", "Unmasked, the model"));
  expect(surprisalReading(masked)).toMatch(/The mask moves the noisy sentence’s total by [+−]/);
  expect(expectedReading(plain, plain.errors[0])).toMatch(/^After “It depends”, the model gave “on” .* and “of”/);
  expect(expectedReading(masked, masked.errors[0])).toMatch(/^After “It depends”, under the mask, the model gave “of”/);
});
