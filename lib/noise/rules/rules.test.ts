import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { taggerOf } from "../../../testing/sentences.ts";
import { tabulate } from "../../base/arrays.ts";
import { seededRandom } from "../../base/random.ts";
import { alignWords } from "../../text/align.ts";
import { applyEdits, differenceOf, keepsWordsApart, placeAfter, tagsAfter, withEdits } from "../../text/edit.ts";
import { ordinarySentences } from "../../text/ordinary-sentences.ts";
import { tagSentence } from "../../text/sentence.ts";
import { splitWords, textsOf } from "../../text/words.ts";
import { ERROR_TYPES } from "../error-types.ts";
import { injectError } from "../inject.ts";
import { classifyError, controlsOf, isSureError } from "../judge.ts";
import { probedWordOf } from "../pair-errors.ts";
import { RULES } from "./index.ts";

const tagged = (text, language = "en") => tagSentence(text, taggerOf(language));
const drawn = (text, type, draw) => [
  ...new Set(tabulate(60, (seed) => injectError(tagged(text), type, seededRandom(seed), draw)?.noisy)),
];
const share = (items, holds) => items.filter(holds).length / items.length;

describe.each(["en", "fr"])("on ordinary sentences in %s", async (language) => {
  const sentences = (await ordinarySentences(language)).map((text) => tagged(text, language));

  it.each(ERROR_TYPES)("a %s error is found again from the two texts, has a control, and can be probed", (type) => {
    const cases = sentences.flatMap((clean, line) => {
      const injection = injectError(clean, type, seededRandom(type, line));
      if (!injection) return [];
      const words = splitWords(injection.noisy, language);
      const noisy = { ...clean, words, tags: tagsAfter(clean, [injection.edit]) };
      const found = withEdits(alignWords(textsOf(clean.words), textsOf(words), clean), clean);
      return [{ ...injection, clean, noisy, found, expected: differenceOf(clean, injection.edit) }];
    });
    expect(cases.length / sentences.length).toBeGreaterThan(0.25);
    expect(share(cases, ({ found }) => found.length === 1 && found[0].kind === RULES[type].kind)).toBeGreaterThan(0.98);
    expect(share(cases, ({ found, expected }) => found[0].noisy === expected.noisy)).toBeGreaterThan(0.95);
    expect(share(cases, ({ clean, found }) => classifyError(clean, found[0].edit) === type)).toBeGreaterThan(0.97);
    expect(share(cases, ({ clean, found, isSure }) => isSureError(clean, found[0].edit) === isSure)).toBeGreaterThan(
      0.95,
    );
    expect(share(cases, ({ clean, edit }) => controlsOf(clean, edit, type).length > 0)).toBeGreaterThan(0.4);
    expect(share(cases, ({ noisy, expected }) => RULES[type].kindOf(noisy, probedWordOf(expected)))).toBeGreaterThan(
      0.85,
    );
  });
});

it("draws only sure errors on request, and the plainest that a sentence allows for a reader", () => {
  const text = "She gave a book to the girls.";
  expect(drawn(text, "article", "any")).toContain("She gave the book to the girls.");
  expect(drawn(text, "article", "sure").sort()).toEqual([
    "She gave a book to a girls.",
    "She gave a book to an girls.",
  ]);
  expect(drawn("She has a dog.", "article", "sure")).toEqual([undefined]);
  expect(drawn("She has a dog.", "article", "plainest")).toEqual(["She has an dog."]);
  expect(drawn("Birds sang.", "nounnum", "plainest")).toEqual(["Bird sang."]);
});

it("keeps a study from dropping the first word, but lets a reader", () => {
  expect(drawn("The dog barked.", "missing", "any")).toEqual([undefined]);
  expect(drawn("The dog barked.", "missing", "plainest")).toEqual(["dog barked."]);
});

it("makes typos that are no words, and leaves names and first letters alone", () => {
  const typos = drawn("Martha went to the form.", "typo", "any");
  expect(typos.length).toBeGreaterThan(10);
  for (const typo of typos) expect(typo).toMatch(/^Martha w\w+ to the f\w+\.$/);
  expect(typos).not.toContain("Martha went to the from.");
});

it.each([
  ["We received it.", "recieved", "typo"],
  ["We received it.", "recevied", "typo"],
  ["We received it.", "deceived", "other"],
  ["We received it.", "qqq", "other"],
  ["The colors faded.", "colours", "other"],
  ["We utilize it.", "utilise", "other"],
  ["Be skeptical now.", "sceptical", "other"],
  ["Ask the man.", "teh", "typo"],
  ["Dear Martha ,", "Marhta", "other"],
])("sorts the second word of %s, written as %s, under %s", (clean, text, type) => {
  expect(classifyError(tagged(clean), { kind: "replaced", word: 1, text })).toBe(type);
});

it.each([
  ["She sat in the car.", { kind: "missing", word: 3 }, "She sat in car."],
  ["Il boit de l’eau.", { kind: "missing", word: 3 }, "Il boit de eau."],
  ["Ask (the man) now.", { kind: "missing", word: 2 }, "Ask (man) now."],
  ["We discuss  it.", { kind: "extra", word: 2, text: "about" }, "We discuss  about it."],
  ["She often sings.", { kind: "moved", word: 1, place: 0 }, "Often she sings."],
  ["I often sing.", { kind: "moved", word: 1, place: 0 }, "Often I sing."],
])("edits %s", (text, edit, expected) => {
  expect(applyEdits(tagged(text, text.startsWith("Il") ? "fr" : "en"), [edit])).toBe(expected);
});

it("never misplaces a word, however the sentence is spaced", () => {
  const piece = fc.constantFrom(
    ..."the|a|dog|is|not|often|eats|red|to|l'|de|mange|constructor| | | | |-|'|“|.".split("|"),
  );
  const inputs = [fc.array(piece), fc.constantFrom("en", "fr"), fc.constantFrom(...ERROR_TYPES), fc.nat()];
  const property = fc.property(...inputs, (pieces, language, type, seed) => {
    const clean = tagged(pieces.join(""), language);
    const { edit, noisy } = injectError(clean, type, seededRandom(seed), "plainest") ?? {};
    if (!edit) return;
    const words = splitWords(noisy, language);
    expect(keepsWordsApart(clean, [edit])).toBe(true);
    expect(tagsAfter(clean, [edit])).toHaveLength(words.length);
    clean.words.forEach(({ text }, word) => {
      if (word !== edit.word) expect(words[placeAfter(edit, word)].text.toLowerCase()).toBe(text.toLowerCase());
    });
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
