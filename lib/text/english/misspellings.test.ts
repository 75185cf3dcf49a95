import { expect, it } from "vitest";
import { spelling } from "./misspellings.ts";

it.each([
  ["because", "becuase"],
  ["receive", "recieve"],
  ["friend", "freind"],
  ["address", "adress"],
  ["careful", "carefull"],
  ["cities", "citys"],
])("misspells %s as %s", (word, wrong) => {
  expect(spelling.misspellings(word)).toContain(wrong);
});

it("makes no other word", () => {
  expect(["hopping", "latter", "desserts", "guerrilla", "constructor"].flatMap(spelling.misspellings)).toEqual([]);
});
