import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { sentenceMeteor } from "./meteor.ts";

it("gives NLTK's scores", () => {
  for (const [hypothesis, reference, score] of JSON.parse(readFileSync("fixtures/metrics/meteor.json", "utf8")).cases) {
    expect(sentenceMeteor(hypothesis, reference, "fr"), hypothesis).toBeCloseTo(score, 8);
  }
});

it("ignores case and the kind of apostrophe, and matches stems only in a language that it knows", () => {
  expect(sentenceMeteor("L’eau", "l'eau", "fr")).toBeCloseTo(100 * (1 - 0.5 / 8));
  expect(["fr", "xx"].map((language) => sentenceMeteor("jardins", "jardin", language))).toEqual([50, 0]);
});
