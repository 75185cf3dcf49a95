import { expect, it } from "vitest";
import { inFrench } from "../../../testing/sentences.ts";
import { applyEdits } from "../edit.ts";
import { order } from "./order.ts";

it.each([
  ["Je mange *souvent des pommes.", "Je souvent mange des pommes.", true],
  ["Il ne mange *pas.", "Il ne pas mange.", true],
  ["Il n'a *pas mangé.", "Il n'a mangé pas.", true],
  ["Elle *se lève tôt.", "Elle lève se tôt.", true],
  ["Il a une voiture *française.", "Il a une française voiture.", true],
  ["Il a une voiture *rouge.", "Il a une rouge voiture.", false],
  ["Il ferme *la porte.", "Il ferme porte la.", true],
  ["*Le chat dort.", "Chat le dort.", true],
])("turns %s into %s, which is sure: %s", (text, noisy, isSure) => {
  const [sentence, word] = inFrench(text);
  const [place] = order.wrongPlaces(sentence, word);
  expect(applyEdits(sentence, [{ kind: "moved", word, place }])).toBe(noisy);
  expect(order.isSure(sentence, word, place)).toBe(isSure);
});

it.each([
  "J'aime *beaucoup le thé.",
  "Il soutient l'équipe *française.",
  "Il a une maison *magnifique.",
  "*Le chat ferme la porte.",
  "Je mange souvent *une pomme.",
])("moves nothing in %s", (text) => {
  expect(order.wrongPlaces(...inFrench(text))).toEqual([]);
});

it("knows where else an adverb can stand", () => {
  const [sentence, word] = inFrench("Il a *souvent visité la ville.");
  const moved = order
    .rightPlaces(sentence, word)
    .map((place) => applyEdits(sentence, [{ kind: "moved", word, place }]));
  expect(moved).toEqual([
    "Il a visité souvent la ville.",
    "Il a visité la ville souvent.",
    "Souvent il a visité la ville.",
  ]);
});
