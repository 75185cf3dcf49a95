import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { isSurePreposition } from "./sure-prepositions.ts";

it.each([
  ["Il dort *dans le salon.", "à", true],
  ["Il dort *dans le salon.", "parmi", true],
  ["Il vient *avec un ami.", "de", true],
  ["Il parle *d'un ami.", "de", true],
  ["Elle travaille *pour gagner sa vie.", "chez", true],
  ["Elle essaie *de dormir.", "à", true],
  ["Tout dépend *de la météo.", "sur", true],
  ["Il boit une tasse *de thé.", "dans", true],
  ["Il chante *en marchant.", "pour", true],
  ["Il dort *dans le salon.", "devant", false],
  ["Elle travaille *pour gagner sa vie.", "sans", false],
  ["Il boit une tasse *de thé.", "à", false],
  ["Il arrive *à midi.", "vers", false],
  ["Il mange *après le film.", "avant", false],
])("in %s, %s is sure: %s", (text, noisy, isSure) => {
  expect(isSurePreposition(...inFrench(text), noisy)).toBe(isSure);
});
