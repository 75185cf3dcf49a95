import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { omissions } from "./omissions.ts";

it.each([
  ["I have *a dog.", true],
  ["He has *a lot of time.", true],
  ["It depends *on the weather.", true],
  ["We reached the end *of the road.", true],
  ["I want *to eat.", true],
  ["I fed *the dogs.", false],
  ["She baked *a cake.", false],
  ["He stood by *the car.", false],
  ["I believe *in the story.", false],
  ["We ate half *of the cake.", false],
  ["They have *to come.", false],
])("%s without the word is sure: %s", (text, isSure) => {
  expect(omissions.isEligible(...inEnglish(text))).toBe(true);
  expect(omissions.isSure(...inEnglish(text))).toBe(isSure);
});

it.each(["She gave *up.", "I *like tea.", "What is it *for?"])("does not leave out the word of %s", (text) => {
  expect(omissions.isEligible(...inEnglish(text))).toBe(false);
});
