import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { isSureNumber } from "./sure-number.ts";

it.each([
  ["We have a big *dog.", true],
  ["We have two *dogs.", true],
  ["I like these *dogs.", true],
  ["She has many *ideas.", true],
  ["He is one of my *teachers.", true],
  ["The *price of the shoes is high.", true],
  ["She is afraid of *dogs.", true],
  ["I fed the *dog.", false],
  ["The *dog barked.", false],
  ["The price of the *shoes is high.", false],
  ["The *team is ready.", false],
  ["It is a *sport centre.", false],
  ["They sell *cakes.", false],
])("%s in the other number is sure: %s", (text, isSure) => {
  expect(isSureNumber(...inEnglish(text))).toBe(isSure);
});
