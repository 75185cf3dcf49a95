import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { verbForm } from "./verb-form.ts";

it.each([
  ["Il a déjà *mangé la tarte.", ["manger", "mange"]],
  ["Elle va *finir son travail.", ["fini", "finit"]],
  ["Il est venu pour *prendre un café.", ["pris", "prend"]],
  ["Elle *mange la tarte.", []],
  ["Il aime les livres *écrits par sa mère.", []],
])("in %s draws %j", (text, wrong) => {
  expect(verbForm.wrongForms(...inFrench(text)).map(({ text }) => text)).toEqual(wrong);
});

it.each([
  ["Il a *mangé la tarte.", "manger", true, true],
  ["Nous devons *partir demain.", "partons", true, true],
  ["Le magasin semble *fermer.", "fermé", true, false],
  ["Le chien est *calmé.", "calme", true, false],
  ["Elle est *partie hier.", "parti", false, false],
  ["Elle *mange la tarte.", "mangent", false, false],
  ["Elle *disait la vérité.", "dit", false, false],
])("in %s, %s is covered: %s, and sure: %s", (text, noisy, isCovered, isSure) => {
  expect(verbForm.covers(...inFrench(text), noisy)).toBe(isCovered);
  expect(verbForm.isSure(...inFrench(text), noisy)).toBe(isSure);
});

it("names a wrong form as it does the right one", () => {
  const [clean, word] = inFrench("Il a *mangé la tarte.");
  const names = ["mangé", "manger", "mange"].map((form) =>
    verbForm.formAt({ ...inFrench(`Il a *${form} la tarte.`)[0], tags: clean.tags }, word),
  );
  expect(names).toEqual(["participle", "infinitive", "finite"]);
});

it.each([
  ["Il a *mangé la tarte.", "trouvé"],
  ["Elle a *dit qu'il pleuvait.", "pensé"],
  ["Les portes sont *ouvertes par le gardien.", "trouvées"],
  ["Il refuse d'*ouvrir la porte.", "oublier"],
  ["Elle lui a *répondu.", undefined],
])("has a control that takes the same complement in %s", (text, control) => {
  expect(verbForm.controls(...inFrench(text))[0]).toBe(control);
});
