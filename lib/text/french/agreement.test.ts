import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { agreement } from "./agreement.ts";

it.each([
  ["Le chat *dort sur le lit.", "dorment"],
  ["Les voisins *étaient en retard.", "était"],
  ["Je *mange une pomme.", "manges"],
  ["Tu *parles trop vite.", "parle"],
  ["Nous *avons fini le repas.", "ont"],
  ["Il nous *attend devant la gare.", "attendent"],
  ["C'*est une bonne idée.", "es"],
  ["Il a *dit la vérité.", undefined],
  ["Il *faut partir.", undefined],
  ["*Fermez la porte.", undefined],
  ["Elle ouvre la *porte.", undefined],
])("in %s draws %s", (text, wrong) => {
  expect(agreement.wrongForms(...inFrench(text)).find(({ weight }) => weight > 0)?.text).toBe(wrong);
});

it.each([
  ["Elle *chante bien.", "chantent", true, true],
  ["La femme qui *chante est ma tante.", "chantent", true, true],
  ["Je connais la sœur des voisins qui *chante.", "chantent", true, false],
  ["Une foule de gens *attend dehors.", "attendent", true, false],
  ["Elle *chante bien.", "chantait", false, false],
  ["Elle *chante bien.", "chanter", false, false],
  ["Elle *chante bien.", "dansent", false, false],
])("in %s, %s is covered: %s, and sure: %s", (text, noisy, isCovered, isSure) => {
  expect(agreement.covers(...inFrench(text), noisy)).toBe(isCovered);
  expect(agreement.isSure(...inFrench(text), noisy)).toBe(isSure);
});

it("names a wrong form as it does the right one", () => {
  const [clean, word] = inFrench("Les enfants *font du vélo.");
  const [noisy] = inFrench("Les enfants *fait du vélo.");
  expect(agreement.formAt(clean, word)).toBe("plural");
  expect(agreement.formAt({ ...noisy, tags: clean.tags }, word)).toBe("singular");
});

it.each([
  ["La soupe *est chaude.", ["était", "sera", "serait"]],
  ["Ce n'*est pas grave.", ["était"]],
  ["Je partirai si elle *vient.", ["venait"]],
  ["Il faut qu'elle *mange.", []],
])("has other tenses for controls in %s", (text, controls) => {
  expect(agreement.controls(...inFrench(text))).toEqual(controls);
});
