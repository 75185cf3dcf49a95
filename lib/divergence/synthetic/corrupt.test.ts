import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tagSentence } from "../../text/sentence.ts";
import { splitWords, textsOf } from "../../text/words.ts";
import { syntheticPair } from "./corrupt-corpus.ts";
import { corruptPair, type TaggedPair, type TaggedSide } from "./corrupt.ts";
import { applyEdit } from "./edit.ts";
import { loadCorruptionResources } from "./resources.ts";
import { PhraseBank } from "./rules/phrase.ts";
import { CORRUPTION_TYPES, type CorruptionType, PAPER_CORRUPTIONS } from "./types.ts";

const resources = await loadCorruptionResources(async (path) => JSON.parse(readFileSync(`public/${path}`, "utf8")));
const PAIR = {
  source: "The children bought a red car in the city.",
  target: "Les enfants ont acheté une voiture rouge dans la ville.",
};
const divergent = ({ words, tags }: TaggedSide) => words.filter((_, word) => tags[word] === "DIV").join(" ");
const many = (type: CorruptionType, pair = PAIR, own = resources) =>
  Array.from({ length: 30 }, (_, seed) => corruptPair(pair, type, seed, own) as TaggedPair);

describe("lexical substitution", () => {
  test("marks one word, and its translation", () => {
    const found = many("lexical").map(({ source, target }) => `${source.tags.indexOf("DIV")} ${divergent(target)}`);
    expect(new Set(found)).toEqual(new Set(["1 enfants", "2 acheté", "5 voiture"]));
  });

  test.each([
    ["dogs", "NOUN", "puppies"],
    ["buys", "VERB", "gets"],
    ["Buying", "VERB", "acquiring"],
    ["bought", "VERB", "acquired"],
  ] as const)("inflects the relatives of %s", (word, tag, relative) => {
    expect(resources.wordnet.relatives(word, tag).flat()).toContain(relative);
  });

  test("does not choose between a past and a participle", () => {
    expect(resources.wordnet.relatives("gets", "VERB").flat()).toContain("buys");
    expect(resources.wordnet.relatives("walked", "VERB").flat().join()).not.toMatch(/\b(went|gone)\b/);
  });
});

test("a phrase gives way to one with the same forms, and a word that stays is EQ", () => {
  const phrases = new PhraseBank();
  for (const text of ["Yes near the sea", "Yes near the seas", "Yes near some sea"]) {
    phrases.add({ ...tagSentence(text, resources.tagger), tags: ["INTJ", "ADP", "DET", "NOUN"] });
  }
  const found = many("phrase", PAIR, { ...resources, phrases }).map(
    ({ source, target }) => `${source.text} ${divergent(source)} / ${divergent(target)}`,
  );
  expect(new Set(found)).toEqual(
    new Set([
      "The sea bought a red car in the city. sea / enfants",
      "The children bought a red car in the sea. sea / ville",
    ]),
  );
});

describe("subtree deletion", () => {
  test("marks the target alone, and takes no subject or object", () => {
    const results = many("deletion");
    expect(results.flatMap(({ source }) => source.tags)).not.toContain("DIV");
    const found = results.map(({ source, target }) => `${source.text} ${divergent(target)}`);
    expect(new Set(found)).toEqual(new Set(["The children bought a red car. dans la ville"]));
  });

  test("follows a treebank's tree", () => {
    const pair = { ...PAIR, gold: { heads: [1, 2, -1, 5, 5, 2, 2, 8, 2, 2] } };
    expect(corruptPair(pair, "deletion", 1, resources)).toHaveProperty("reason");
  });
});

test.each([
  ["negation", "He is not guilty.", "Il n'est pas coupable.", /^He is guilty\.$/],
  ["negation", "We don't know the answer.", "Nous ne connaissons pas la réponse.", /^We do know the answer\.$/],
  ["negation", "He is guilty.", "Il est coupable.", /^He (is not|isn't) guilty\.$/],
  ["number", "It opened in 1952.", "Il a ouvert en 1952.", /^It opened in 19(?!52)\d\d\.$/],
  ["number", "Three men left.", "Trois hommes sont partis.", /^(?!Three|One)[A-Z][a-z]+ men left\.$/],
  ["name", "She lives in Paris.", "Elle habite à Paris.", /^She lives in (?!Paris)\S+\.$/],
] as const)("a changed %s of %s", (type, source, target, expected) => {
  for (const result of many(type, { source, target })) expect(result.source.text).toMatch(expected);
});

test("an added negation is the only DIV word", () => {
  const results = many("negation", { source: "He is guilty.", target: "Il est coupable." });
  expect(results.map(({ source, target }) => `${divergent(source)}/${divergent(target)}`)).toContain("not/");
});

test.each([
  ["She ate an apple.", 3, 4, ["pear"], "She ate a pear."],
  ["A day passed.", 1, 2, ["hour"], "An hour passed."],
  ["It is an idea.", 3, 4, ["unit"], "It is a unit."],
  ['"In May, we left."', 1, 4, [], '"We left."'],
  ["Ann, my aunt, left.", 1, 5, [], "Ann left."],
  ["We left (very early today).", 3, 5, [], "We left (today)."],
])("an edit of %s leaves no trace", (text, start, end, words, expected) => {
  expect(applyEdit(tagSentence(text, resources.tagger), { start, end, words })).toBe(expected);
});

test.each(CORRUPTION_TYPES)("%s says why it cannot be done", (type) => {
  expect(corruptPair({ source: "Yes!", target: "Oui !" }, type, 1, resources)).toHaveProperty("reason");
  expect(corruptPair({ source: "dog ".repeat(201), target: "chien" }, type, 1, resources)).toEqual({
    reason: "a side has more than 200 words",
  });
});

test("any text is changed and tagged word for word, or refused", () => {
  const pieces = `${PAIR.source} an , " ( ) 3.5 — don't 😀 constructor`.split(" ");
  const text = fc
    .array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(" ", " ", " ", "", "\u00a0")), { maxLength: 20 })
    .map((parts) => parts.flat().join(""));
  const property = fc.property(text, fc.constantFrom(...PAPER_CORRUPTIONS), fc.nat(), (source, type, seed) => {
    const result = corruptPair({ ...PAIR, source }, type, seed, resources);
    if ("reason" in result) return;
    expect(result.source.text).not.toBe(source);
    expect(result.source.words).toEqual(textsOf(splitWords(result.source.text)));
    expect(result.source.tags.includes("DIV")).toBe(type !== "deletion");
    expect(result.target.tags).toContain("DIV");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a smaller share corrupts some of the same lines, in the same way", () => {
  const corpusAt = (share: number) =>
    Array.from({ length: 200 }, (_, line) =>
      syntheticPair({ ...PAIR, line }, { types: [...PAPER_CORRUPTIONS], share, seed: 1 }, resources),
    ).filter(({ type }) => type);
  const [quarter, half] = [corpusAt(0.25), corpusAt(0.5)];
  expect(quarter.length / 200).toBeCloseTo(0.25, 1);
  expect(half.length / 200).toBeCloseTo(0.5, 1);
  expect(half).toEqual(expect.arrayContaining(quarter));
});
