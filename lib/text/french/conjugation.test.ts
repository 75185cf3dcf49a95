import { expect, it } from "vitest";
import { taggerOf } from "../../../testing/sentences.ts";
import { conjugate, verbsOf } from "./conjugation.ts";

const tagger = taggerOf("fr");

const { lexicon } = tagger;
const { default: lefff } = await import("french-verbs-lefff/dist/conjugations.json" as string, {
  with: { type: "json" },
});

it("gives only forms that the Lefff has for that verb, in that tense and person", () => {
  const letters = { present: "P", imperfect: "I", future: "F", conditional: "C", subjunctive: "S", past: "J" } as const;
  const verbs = Object.keys(lefff).flatMap((infinitive) => conjugate(infinitive, lexicon) ?? []);
  const wrong = verbs.flatMap(({ infinitive, participle, gerund, finite }) => {
    const { K, G, ...tenses } = lefff[infinitive];
    const pairs = Object.entries(letters).flatMap(([tense, letter]) =>
      finite[tense as keyof typeof letters].map((form, person) => [form, tenses[letter]?.[person]]),
    );
    return [[participle, K[0]], [gerund, G[0]], ...pairs].filter(([ours, theirs]) => ours && ours !== theirs);
  });
  // The Lefff has the literary "je puis".
  expect(wrong).toEqual([["peux", "puis"]]);
  expect(verbs.length).toBeGreaterThan(7500);
});

it.each([
  ["suis", "être"],
  ["étaient", "être"],
  ["eu", "avoir"],
  ["vit", "vivre"],

  ["mangeaient", "manger"],
  ["achèterons", "acheter"],
  ["appellent", "appeler"],
  ["obtinrent", "obtenir"],
  ["reçues", "recevoir"],
  ["entre", "entrer"],
  ["paient", "payer"],
  ["payent", "payer"],
  ["voiturette", undefined],
  ["hiver", undefined],
])("takes %s for a form of %s", (form, infinitive) => {
  expect(verbsOf(form, lexicon)[0]?.infinitive).toBe(infinitive);
});
