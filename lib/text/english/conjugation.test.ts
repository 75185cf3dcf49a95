import { expect, it } from "vitest";
import { taggerOf } from "../../../testing/sentences.ts";
import { conjugate, regularised, verbsOf } from "./conjugation.ts";

const tagger = taggerOf("en");

it.each([
  "eat eats ate eaten eating",
  "try tries tried tried trying",
  "stop stops stopped stopped stopping",
  "visit visits visited visited visiting",
  "prefer prefers preferred preferred preferring",
  "offer offers offered offered offering",
  "die dies died died dying",
  "hope hopes hoped hoped hoping",
  "find finds found found finding",
  "have has had had having",
])("conjugates %s, and finds the verb from each form", (text) => {
  const forms = text.split(" ");
  expect(Object.values(conjugate(forms[0])).map(([usual]) => usual)).toEqual(forms);
  for (const form of forms) expect(verbsOf(form, tagger.lexicon)[0].base).toEqual([forms[0]]);
});

it("makes a regular past only of an irregular verb, and only if that is no word", () => {
  const pasts = ["eat", "swim", "walk", "learn", "see", "be"].map((base) =>
    regularised(conjugate(base), tagger.lexicon),
  );
  expect(pasts).toEqual(["eated", "swimmed", null, null, null, null]);
});
