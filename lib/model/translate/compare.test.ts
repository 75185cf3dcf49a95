import { expect, it } from "vitest";
import { splitWords } from "../../text/words.ts";
import { compareTranslations, translationReading } from "./compare.ts";

const translation = (text) => ({ text, ids: [], cut: false, words: splitWords(text) });

it.each([
  ["Er liest das Buch.", "Er liest [das] Buch."],
  ["Er liest Buch.", "Er liest ^Buch."],
  ["Er liest ein Buch", "Er liest ein Buch^"],
  ["Er liest, ja, ein Buch.", "Er liest[,] [ja][,] ein Buch."],
])("marks %j", (text, expected) => {
  const marked = compareTranslations(translation(text), translation("Er liest ein Buch.")).map(
    (word) =>
      word.before +
      (word.afterGap ? "^" : "") +
      (word.differs ? `[${word.text}]` : word.text) +
      (word.beforeGap ? "^" : ""),
  );
  expect(marked.join("")).toBe(expected);
});

const [CLEAN, NEAR, FAR] = ["Die Hunde bellen nachts.", "Die Hunde bellt nachts.", "Der Hund schläft."];

it.each([
  [{ noisy: NEAR, masked: CLEAN }, "The mask restores the clean translation."],
  [{ noisy: FAR, masked: NEAR }, "The mask brings it nearer to the clean one."],
  [{ noisy: NEAR, masked: FAR }, "The mask takes it further from the clean one."],
  [{ noisy: NEAR, masked: NEAR }, "The mask makes no difference to it."],
  [{ noisy: CLEAN, masked: NEAR }, "as it was. The mask changes it."],
  [{ noisy: NEAR, masked: FAR, cleanMasked: FAR }, "With both masked, the two translations are the same."],
  [{ noisy: NEAR, masked: CLEAN, cleanMasked: FAR }, "With both masked, the two translations differ."],
])("reads %j", (texts, expected) => {
  expect(translationReading({ clean: CLEAN, ...texts })).toContain(expected);
});

it("speaks of no error where there is none", () => {
  expect(translationReading({ clean: CLEAN, noisy: CLEAN, masked: FAR }, false)).toBe(
    "The two sentences are the same. The mask changes the translation.",
  );
});
