import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { isSurePreposition } from "./sure-prepositions.ts";

it.each([
  ["It depends *on the weather.", "of", true],
  ["She is interested *in birds.", "on", true],
  ["I want *to eat.", "for", true],
  ["We came *to help the team.", "for", true],
  ["The cat sat *on the mat.", "of", true],
  ["The shop opens *on Monday.", "at", true],
  ["*For example, it rains.", "in", true],
  ["The cat sat *on the mat.", "under", false],
  ["We came *to help.", "for", false],
  ["We talked *about the war.", "of", false],
  ["She listened *to the bell.", "for", false],
  ["He came *on Monday.", "in", false],
])("%s with %s is sure: %s", (text, noisy, isSure) => {
  expect(isSurePreposition(...inEnglish(text), noisy)).toBe(isSure);
});
