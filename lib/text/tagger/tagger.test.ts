import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openCorpus } from "../../corpus/node/corpora.ts";
import { tagSentence } from "../sentence.ts";
import type { TaggedWords } from "../tags.ts";
import type { PartlyTagged } from "./lexicon.ts";
import { parseTagger, tagWith } from "./tagger.ts";
import { taggingAccuracy, trainTagger } from "./train.ts";

const file = JSON.parse(readFileSync("public/taggers/en.json", "utf8"));
const tagger = parseTagger(file);

it.each([
  ["She ate an apple in the garden.", "PRON VERB DET NOUN ADP DET NOUN PUNCT"],
  ["I don’t like John's “dogs” 🐶 — привет", "PRON AUX VERB PROPN PUNCT NOUN PUNCT SYM PUNCT X"],
  ["The cat sat on the mat.", "DET NOUN VERB ADP DET NOUN PUNCT"],
  ["The train stops here", "DET NOUN VERB ADV"],
  ["The police report was long.", "DET NOUN NOUN AUX ADJ PUNCT"],
  ["", ""],
])("tags %s", (text, tags) => {
  expect(tagSentence(text, tagger).tags.join(" ")).toBe(tags);
});

it("refuses a file of another version, or with missing weights", () => {
  expect(() => parseTagger({ ...file, version: 3 })).toThrow("version");
  expect(() => parseTagger({ ...file, lexicon: undefined })).toThrow("lexicon");
  expect(() => parseTagger({ ...file, weights: [] })).toThrow("weights");
});

it.each([
  [1, "PRON VERB DET ADJ NOUN ADV PUNCT NOUN VERB PUNCT"],
  [2, "PRON VERB DET ADJ NOUN ADV PUNCT NOUN VERB PUNCT"],
])("a stored tagger of version %i tags as it did, mistakes too", (version, tags) => {
  const stored = parseTagger(JSON.parse(readFileSync(`fixtures/stored/pos-tagger-v${version}.json`, "utf8")));
  expect(tagSentence("We walk a long walk home and it helps.", stored).tags.join(" ")).toBe(tags);
});

it("tags a word that only the dictionary knows like the words of the same entry", () => {
  const [verbs, nouns] = [[..."acegikmo"], [..."bdfhjlnp"]];
  const lexicon = new Map([
    ...verbs.map((word) => [word, "b:4v"] as const),
    ...nouns.map((word) => [word, "n:0n"] as const),
  ]);
  const treebank = verbs.slice(1).map((word): TaggedWords[] => [{ words: [word, "."], tags: ["VERB", "PUNCT"] }]);
  const sentences = nouns.slice(1).map((word): PartlyTagged => ({ words: [word, "."], tags: ["NOUN", null] }));
  const tag = tagWith(trainTagger(treebank, { dictionary: { credit: "", lexicon, sentences }, epochs: 30 }));
  expect([tag(["a", "."])[0], tag(["b", "."])[0]]).toEqual(["VERB", "NOUN"]);
});

it("learns a word's tag from its context, the same for the same seed", () => {
  const examples: TaggedWords[] = [
    { words: ["we", "walk"], tags: ["PRON", "VERB"] },
    { words: ["a", "walk"], tags: ["DET", "NOUN"] },
  ];
  const sentences = examples.map((example) => [example]);
  const weights = trainTagger(sentences, { epochs: 30 });
  expect(taggingAccuracy(tagWith(weights), examples)).toBe(1);
  expect(trainTagger(sentences, { epochs: 30 })).toEqual(weights);
});

it.skipIf(!process.env.ERRATA_DATA).each([
  ["en", "ewt-test", 2077, 0.9485],
  ["fr", "gsd-test", 416, 0.9512],
])(
  "the %s tagger scores on the tokens of %s no less than in the first release, and as its file says",
  async (language, test, count, least) => {
    const shipped = parseTagger(JSON.parse(readFileSync(`public/taggers/${language}.json`, "utf8")));
    const sentences: TaggedWords[] = [];
    for await (const entry of (await openCorpus(test)).entries()) {
      if (entry.kind === "sentence" && entry.tokens) sentences.push(entry.tokens);
    }
    expect(shipped.language).toBe(language);
    expect(sentences).toHaveLength(count);
    const accuracy = taggingAccuracy(shipped.tag, sentences);
    expect(accuracy).toBeGreaterThan(least);
    expect(accuracy).toBeCloseTo(shipped.accuracy, 4);
  },
);
