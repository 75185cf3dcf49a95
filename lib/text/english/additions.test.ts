import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { additions } from "./additions.ts";

it.each([
  ["We discussed *the plan.", "about", true],
  ["I called *my sister.", "the", true],
  ["They went *home.", "to", true],
  ["She lives in *London.", "the", true],
  ["He asked for *advice.", "an", true],
  ["She can *swim.", "to", true],
  ["I like *music.", "the", false],
  ["She drinks *coffee.", "a", false],
  ["He came *yesterday.", "in", false],
  ["We sang *the song.", "of", false],
])("offers %s with %s, surely: %s", (text, noisy, isSure) => {
  expect(additions.wordsBefore(...inEnglish(text)).map(({ text }) => text)).toContain(noisy);
  expect(additions.isSure(...inEnglish(text), noisy)).toBe(isSure);
  expect(additions.controls(...inEnglish(text))).not.toEqual([]);
});

it("knows a doubled article, which it does not offer", () => {
  expect(additions.wordsBefore(...inEnglish("*The dog barks."))).toEqual([]);
  expect(additions.isSure(...inEnglish("*The dog barks."), "the")).toBe(true);
});
