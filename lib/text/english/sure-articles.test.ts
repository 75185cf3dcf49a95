import { expect, it } from "vitest";
import { inEnglish } from "../../../testing/sentences.ts";
import { isSureArticle } from "./sure-articles.ts";

it.each([
  ["She ate *an apple.", "a", true],
  ["We have *a dog.", "an", true],
  ["He sold *the house.", "an", true],
  ["She joined *a union.", "an", true],
  ["I read *the old books.", "a", true],
  ["They moved *the furniture.", "a", true],
  ["It is *the tallest tower.", "a", true],
  ["It was such *a mess.", "the", true],
  ["We have *a dog.", "the", false],
  ["He sold *the house.", "a", false],
  ["It was *a historic day.", "an", false],
  ["She met *the FBI agent.", "an", false],
  ["They left *the EU.", "an", false],
  ["He drove *the sports car.", "a", false],
  ["I read *the children's book.", "a", false],
  ["We enjoyed *the few days there.", "a", false],
])("%s with %s is sure: %s", (text, noisy, isSure) => {
  expect(isSureArticle(...inEnglish(text), noisy)).toBe(isSure);
});
