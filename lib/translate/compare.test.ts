import { expect, it } from "vitest";
import { splitWords } from "../text/words.ts";
import { compareTranslations } from "./compare.ts";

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
