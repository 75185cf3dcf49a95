import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { seededRandom } from "../base/random.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { alignWords } from "../text/align.ts";
import { tagSentence } from "../text/sentence.ts";
import { parseTagger } from "../text/tagger/tagger.ts";
import { splitWords, textsOf } from "../text/words.ts";
import { replacementsOf } from "../sentence/offers.ts";
import { PAPER_TYPES, type ErrorType } from "./error-types.ts";
import { injectError, whyIneligible } from "./inject.ts";
import { classifyError, controlsOf, errorLabel, isSureError } from "./judge.ts";

const tagger = parseTagger(JSON.parse(readFileSync("public/taggers/en.json", "utf8")));
const tagged = (text: string) => tagSentence(text, tagger);
const inject = (text: string, type: ErrorType, seed = 1) => injectError(tagged(text), type, seededRandom(seed));
const swap = (word: number, text: string) => ({ kind: "replaced", word, text }) as const;
const controls = (text: string, word: number, type: ErrorType) =>
  controlsOf(tagged(text), swap(word, "x"), type).map((control) => control.text);
const classify = (clean: string, noisy: string, tag = "NOUN") =>
  classifyError({ ...tagged(clean), tags: [tag] }, swap(0, noisy));

it("changes one word, keeping its case and the spacing", () => {
  expect(inject("A  dog barked.", "article")).toMatchObject({
    noisy: "The  dog barked.",
    word: 0,
    original: "A",
    replacement: "The",
    label: 1,
  });
});

it("labels a false singular 1 and a false plural 2", () => {
  expect(inject("The children sang.", "nounnum")).toMatchObject({ noisy: "The child sang.", label: 1 });
  expect(inject("The child sang.", "nounnum")).toMatchObject({ noisy: "The children sang.", label: 2 });
});

it("draws the word uniformly and the replacement by the learner counts", () => {
  const draws = Array.from({ length: 2000 }, (_, seed) => inject("the cat and the dog", "article", seed));
  expect(draws.filter((draw) => draw?.word === 0).length / 2000).toBeCloseTo(1 / 2, 1);
  expect(draws.filter((draw) => draw?.replacement === "a").length / 2000).toBeCloseTo(20 / 24, 1);
});

it.each(PAPER_TYPES)("says why no %s error fits", (type) => {
  expect(inject("Nobody gave advice after Monday.", type)).toBeNull();
  expect(whyIneligible(tagged("Nobody gave advice after Monday."), type)).toMatch(/^No /);
  expect(whyIneligible(tagged("The cat sat on it."), type)).toBeNull();
});

it("offers replacements, likeliest first", () => {
  const offered = (text: string) => replacementsOf(tagged(text), 0).map((replacement) => replacement.text);
  expect(offered("A dog barked.")).toEqual(["The", "An"]);
  expect(offered("Into the sea").slice(0, 2)).toEqual(["On", "In"]);
  expect(offered("constructor")).not.toContain("the");
});

it.each([
  ["An", "A", "article"],
  ["during", "in", "prep"],
  ["mice", "mouse", "nounnum"],
  ["its", "it", "other"],
  ["The", "the", "other"],
  ["the", "of", "other"],
])("sorts %s written as %s under %s", (clean, noisy, type) => {
  expect(classify(clean, noisy)).toBe(type);
});

it("tells a verb's -s from a noun's by the tag", () => {
  expect(classifyError(tagged("She walks."), swap(1, "walk"))).toBe("agreement");
  expect(classifyError(tagged("We took two walks."), swap(3, "walk"))).toBe("nounnum");
});

it("recognises a change of number, also in a mass noun", () => {
  expect([errorLabel("nounnum", "Dogs", "Dog", "en"), errorLabel("nounnum", "advice", "advices", "en")]).toEqual([
    1, 2,
  ]);
  expect(classify("advice", "advices")).toBe("nounnum");
});

it("is sure of an error only where no meaning could save it", () => {
  const isSure = (text, word, noisy) => isSureError(tagged(text), swap(word, noisy));
  expect(isSure("She ate an apple.", 2, "a")).toBe(true);
  expect(isSure("She read the books.", 2, "a")).toBe(true);
  expect(isSure("It depends on the weather.", 2, "of")).toBe(true);
  expect(isSure("She ate an apple.", 2, "the")).toBe(false);
  expect(isSure("She sat in the car.", 2, "on")).toBe(false);
  expect(isSure("She saw the house.", 3, "horse")).toBe(false);
});

it("finds controls that fit their place", () => {
  expect(controls("The dog barked.", 0, "article")).toContain("Her");
  for (const noun of controls("She ate an apple.", 3, "nounnum")) expect(noun).toMatch(/^[aeiou].*[^s]$/);
  for (const noun of controls("She lit a fire.", 3, "nounnum")) expect(noun).toMatch(/^(?!fire)[^aeiou]/);
  for (const noun of controls("She ate two apples.", 3, "nounnum")) expect(noun).toMatch(/s$/);
  expect(controls("She sat in the garden.", 2, "prep")).toContain("near");
});

it("has no control for a set phrase or an infinitive", () => {
  expect([...controls("It rains a lot.", 2, "article"), ...controls("We want to leave.", 2, "prep")]).toEqual([]);
});

it.skipIf(!process.env.ERRATA_DATA)("injects one replaced word into most of NTREX", async () => {
  const counts = { article: 0, nounnum: 0, prep: 0 };
  for await (const entry of (await openCorpus("ntrex")).entries()) {
    if (entry.kind !== "sentence") continue;
    const sentence = tagged(entry.text);
    for (const type of PAPER_TYPES) {
      const injection = injectError(sentence, type, seededRandom(1, type, entry.line));
      if (!injection) continue;
      counts[type]++;
      const { differences } = alignWords(textsOf(sentence.words), textsOf(splitWords(injection.noisy)));
      expect(differences).toMatchObject([{ kind: "replaced", noisy: injection.word }]);
      expect(classifyError(sentence, injection.edit)).toBe(type);
    }
  }
  expect(counts).toMatchObject({ article: 1551, prep: 1761 });
  expect(counts.nounnum).toBeGreaterThan(1643);
});
