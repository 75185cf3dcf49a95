import fc from "fast-check";
import { expect, it } from "vitest";
import { inCaseOf, splitWords, textsOf } from "./words.ts";

it.each([
  ["She  ate a apple.", "She|ate|a|apple|."],
  ["don't don’t well-known 'tis dogs' a--b", "don't|don’t|well-known|'|tis|dogs|'|a|-|-|b"],
  ["3.5% of x_1", "3|.|5|%|of|x_1"],
  ["cafe\u0301 हिन्दी 你好。", "cafe\u0301|हिन्दी|你好|。"],
  ["hi👩🏽‍🔧🇫🇷🇩🇪❤️!", "hi|👩🏽‍🔧|🇫🇷|🇩🇪|❤️|!"],
  ["</s>", "<|/|s|>"],
  ["a \u200b b\u00a0c", "a|b|c"],
])("splits %s", (sentence, words) => {
  expect(textsOf(splitWords(sentence)).join("|")).toBe(words);
});

it.each([
  ["L'eau qu’il n'a pas", "L'|eau|qu’|il|n'|a|pas"],
  ["jusqu'aujourd'hui, quelqu'un", "jusqu'|aujourd'hui|,|quelqu'un"],
  ["la main-d'œuvre de l' usine", "la|main-d'œuvre|de|l'|usine"],
  ["LORSQU'ON lit l'« avis » d'O'Hara", "LORSQU'|ON|lit|l'|«|avis|»|d'|O'Hara"],
])("splits the French %s", (sentence, words) => {
  expect(textsOf(splitWords(sentence, "fr")).join("|")).toBe(words);
});

it("gives ordered offsets that leave out only invisible characters", () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), (sentence) => {
    let position = 0;
    for (const { text, start, end } of splitWords(sentence)) {
      expect(start).toBeGreaterThanOrEqual(position);
      expect(sentence.slice(position, start)).toMatch(/^[\s\p{Cc}\p{Cf}]*$/u);
      expect(sentence.slice(start, end)).toBe(text);
      position = end;
    }
  });
  fc.assert(property, { seed: 1 });
});

it("copes with a very long word", () => {
  expect(splitWords("a-".repeat(100_000))).toHaveLength(2);
});

it("keeps a word's case", () => {
  expect(["a", "A", "An", "AN"].map((word) => inCaseOf(word, "the"))).toEqual(["the", "The", "The", "THE"]);
});
