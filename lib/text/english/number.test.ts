import { expect, it } from "vitest";
import { otherNumber } from "./number.ts";

it.each([
  ["apple", "apples"],
  ["child", "children"],
  ["city", "cities"],
  ["crisis", "crises"],
  ["virus", "viruses"],
  ["cookie", "cookies"],
  ["topic", "topics"],
])("turns %s into %s and back", (singular, plural) => {
  expect(otherNumber(singular)).toEqual({ text: plural, number: "plural" });
  expect(otherNumber(plural)).toEqual({ text: singular, number: "singular" });
});

it("leaves alone what has no other number", () => {
  const words = "advice furniture sheep politics 1990s dog's DVD km decision-making x its собака".split(" ");
  expect(words.filter(otherNumber)).toEqual([]);
});
