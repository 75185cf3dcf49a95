import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { omissions } from "./omissions.ts";

it.each([
  ["J'aime *le chocolat.", true, true],
  ["Il parle *à sa mère.", true, true],
  ["Elle essaie *de dormir.", true, true],
  ["Il a beaucoup *de livres.", true, true],
  ["Paul est *un médecin.", true, false],
  ["Il travaille avec *un soin extrême.", true, false],
  ["Elle dort *pendant la nuit.", true, false],
  ["Il parle d'*un film.", false, false],
  ["Je *le connais.", false, false],
])("in %s, the word can go: %s, and that is sure: %s", (text, isEligible, isSure) => {
  expect(omissions.isEligible(...inFrench(text))).toBe(isEligible);
  expect(omissions.isSure(...inFrench(text))).toBe(isSure);
});
