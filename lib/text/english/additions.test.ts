import { expect, it } from "vitest";
import { additions } from "./additions.ts";
import { marked } from "./node/testing.ts";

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
  expect(additions.wordsBefore(...marked(text)).map(({ text }) => text)).toContain(noisy);
  expect(additions.isSure(...marked(text), noisy)).toBe(isSure);
  expect(additions.controls(...marked(text))).not.toEqual([]);
});

it("knows a doubled article, which it does not offer", () => {
  expect(additions.wordsBefore(...marked("*The dog barks."))).toEqual([]);
  expect(additions.isSure(...marked("*The dog barks."), "the")).toBe(true);
});
