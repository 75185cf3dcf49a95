import { expect, it } from "vitest";
import { otherNumber } from "./number.ts";

it.each([
  ["élève", "élèves"],
  ["journal", "journaux"],
  ["festival", "festivals"],
  ["bateau", "bateaux"],
  ["jeu", "jeux"],
  ["pneu", "pneus"],
  ["travail", "travaux"],
  ["œil", "yeux"],
  ["jour", "jours"],
  ["loi", "lois"],
])("turns %s into %s and back", (singular, plural) => {
  expect(otherNumber(singular)).toEqual({ text: plural, number: "plural" });
  expect(otherNumber(plural)).toEqual({ text: singular, number: "singular" });
});

it("reads a capital and a combining accent", () => {
  expect(otherNumber("E\u0301coles")).toEqual({ text: "école", number: "singular" });
});

it("leaves alone what has no other number", () => {
  const words = "prix taux gaz pays procès cours mois Anglais époux ONU km mai 1990 porte-parole ils собака".split(" ");
  expect(words.filter(otherNumber)).toEqual([]);
});
