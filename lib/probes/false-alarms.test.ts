import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { openCorpus } from "../corpus/node/corpora.ts";
import { readByLength } from "../model/engine/by-length.ts";
import { ERROR_TYPES } from "../noise/error-types.ts";
import { openSetup } from "../sentence/node/open.ts";
import { tagSentence } from "../text/sentence.ts";
import { calibratedCurve, isRead } from "./calibration.ts";

const WORDS = ["a", "an", "the", "of", "in", "to", "for", "on"];

let setup;
beforeAll(async () => {
  setup = await openSetup();
});

/** The calibrated curve of every word, for every type. */
async function curvesOf(texts) {
  const sentences = texts
    .map((text) => tagSentence(text, setup.tagger))
    .map((sentence) => ({ ...sentence, ...setup.model.frame(sentence, setup.task) }));
  const curves = await readByLength(setup.model.encoder, sentences, (encoding, index) => {
    const sentence = { ...sentences[index], ...encoding };
    return ERROR_TYPES.flatMap((type) =>
      sentence.words.map(({ text }, word) => ({
        type,
        text,
        word: text.toLowerCase(),
        isCandidate: isRead(setup.probes[type].calibration, type, sentence, word),
        curve: calibratedCurve(setup.probes[type].calibration, type, sentence, word),
      })),
    );
  });
  return curves.flat();
}

function expectFewFalseAlarms(curves, fewestUses) {
  const candidates = curves.filter(({ isCandidate }) => isCandidate);
  const groupOf = ({ type, word }) => (type === "article" || type === "prep" ? word : type);
  for (const name of [...WORDS, ...ERROR_TYPES.filter((type) => groupOf({ type }))]) {
    const uses = candidates.filter((use) => groupOf(use) === name);
    expect(uses.length, name).toBeGreaterThanOrEqual(fewestUses);
    const flagged = uses[0].curve.map((_, state) => uses.filter(({ curve }) => curve[state] > 0.5).length);
    expect(Math.max(...flagged) / uses.length, name).toBeLessThanOrEqual(0.1);
  }
}

it("flags at most a tenth of each common word's correct uses in everyday sentences, and no other word", async () => {
  const curves = await curvesOf(readFileSync("fixtures/corpora/everyday.txt", "utf8").trim().split("\n"));
  expectFewFalseAlarms(curves, 20);
  expect(curves.filter(({ isCandidate, curve }) => !isCandidate && Math.max(...curve) !== 0)).toEqual([]);
  expect([...new Set(curves.filter(({ curve }) => curve[0] !== 0).map(({ type }) => type))]).toEqual(["typo"]);
});

it("flags at most a tenth of the uses of an opening “The” in very short sentences", async () => {
  const texts = `The train stops here. The bus leaves at nine. The baby cries a lot.
    The shop closes at six. The price matters. The phone rings.
    The students study hard.
    The children play in the garden. The water boils quickly. The lesson starts at eight.
    The cat sat on the mat. The teacher marks the tests. The plane lands at noon. The film ends soon. The girl dances well.
    The class meets on Friday.
    The clock ticks. The boy needs help. The light shines.
    The sun rises in the east.
    The doctor gave me a pill. The weather is nice today. The kitchen is very clean.
    The dog is sleeping.
    The door was open.
    The soup is too hot. The library opens at ten. The homework was easy.
    The car needs new tyres. The neighbours are very friendly.`.match(/The [^.]+\./g);
  const curves = await curvesOf(texts);
  const opening = curves.filter(({ type, text }) => type === "article" && text === "The");
  expect(opening).toHaveLength(30);
  const flagged = opening[0].curve.map((_, state) => opening.filter(({ curve }) => curve[state] > 0.5).length);
  expect(Math.max(...flagged)).toBeLessThanOrEqual(3);
});

it.skipIf(!process.env.ERRATA_DATA).each(["tico19", "ewt-test"])("does so on %s too", async (corpus) => {
  const texts = [];
  for await (const { text } of (await openCorpus(corpus)).entries()) if (text?.length < 150) texts.push(text);
  // About 70 sentences for each word, from all over the corpus.
  const chosen = WORDS.flatMap((word) => {
    const holding = texts.filter((text) => text.toLowerCase().split(" ").includes(word));
    return holding.filter((_, index) => index % Math.ceil(holding.length / 70) === 0);
  });
  expectFewFalseAlarms(await curvesOf([...new Set(chosen)]), 40);
});

it("still flags plain errors", async () => {
  for (const type of ERROR_TYPES)
    expect(Math.max(...setup.probes[type].quality.calibrated.recall), type).toBeGreaterThan(0.35);
  const curves = await curvesOf(["She is interested of history.", "He bought many book."]);
  const peak = (type, word) => Math.max(...curves.find((use) => use.type === type && use.word === word).curve);
  expect(peak("prep", "of")).toBeGreaterThan(0.5);
  expect(peak("nounnum", "book")).toBeGreaterThan(0.5);
});
