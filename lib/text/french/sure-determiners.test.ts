import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { isSureArticle, isSureNumber } from "./sure-determiners.ts";

it.each([
  ["Il ferme *la porte.", "les", true],
  ["Il ferme *la porte.", "un", true],
  ["Il ferme *la porte.", "l'", true],
  ["Il voit *un arbre.", "le", true],
  ["Il admire *l'organisation.", "un", true],
  ["Il parle à *un voisin.", "le", true],
  ["Je *la connais.", "une", true],
  ["Il ferme *la porte.", "une", false],
  ["Il salue *le ministre.", "la", false],
  ["Il regarde *le prix.", "les", false],
  ["Il voit *un hibou.", "le", false],
  ["Je *la connais.", "les", false],
])("in %s, %s is sure: %s", (text, noisy, isSure) => {
  expect(isSureArticle(...inFrench(text), noisy)).toBe(isSure);
});

it.each([
  ["Il nourrit les *chats.", true],
  ["Elle a un petit *jardin.", true],
  ["Il achète trois *pommes.", true],
  ["Il a un sac de *pommes.", false],
  ["Il touche le *fond.", false],
])("in %s, the other number is sure: %s", (text, isSure) => {
  expect(isSureNumber(...inFrench(text))).toBe(isSure);
});
