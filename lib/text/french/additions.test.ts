import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { additions } from "./additions.ts";

it.each([
  ["Je veux *partir.", "de", true],
  ["Elle doit *attendre.", "d'", true],
  ["Il voit *mon frère.", "le", true],
  ["Il a beaucoup de *livres.", "les", true],
  ["Nous visitons *la ville.", "à", true],
  ["Il cherche *la gare.", "pour", false],
  ["Elle aime *chanter.", "à", false],
  ["Je pense *que tu as raison.", "de", true],
  ["Il a plusieurs *livres.", "de", true],
  ["Elle part *demain.", "en", true],
])("in %s draws %s, which is sure: %s", (text, noisy, isSure) => {
  const offered = additions.wordsBefore(...inFrench(text));
  expect(offered.find(({ text }) => text === noisy)?.weight).toBeGreaterThan(0);
  expect(additions.isSure(...inFrench(text), noisy)).toBe(isSure);
  expect(additions.controls(...inFrench(text))).not.toEqual([]);
});

it.each([
  "Elle vient de *partir.",
  "Je *leur parle.",
  "*Mon frère dort.",
  "Il ne mange *que du pain.",
  "Il ne dit *que la vérité.",
])("adds nothing in %s", (text) => {
  expect(additions.wordsBefore(...inFrench(text))).toEqual([]);
});
