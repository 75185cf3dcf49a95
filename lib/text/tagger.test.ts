import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openCorpus } from "../node/corpora.ts";
import { tagSentence } from "./sentence.ts";
import { parseTagger, tagWith } from "./tagger.ts";
import type { TaggedWords } from "./tags.ts";
import { taggingAccuracy, trainTagger } from "./train-tagger.ts";

const file = JSON.parse(readFileSync("public/taggers/en.json", "utf8"));
const tagger = parseTagger(file);

it.each([
  ["She ate an apple in the garden.", "PRON VERB DET NOUN ADP DET NOUN PUNCT"],
  ["I don’t like John's “dogs” 🐶 — привет", "PRON AUX VERB PROPN PUNCT NOUN PUNCT SYM PUNCT X"],
  ["", ""],
])("tags %s", (text, tags) => {
  expect(tagSentence(text, tagger).tags.join(" ")).toBe(tags);
});

it("refuses a file of another version, or with missing weights", () => {
  expect(() => parseTagger({ ...file, version: 2 })).toThrow("version");
  expect(() => parseTagger({ ...file, weights: [] })).toThrow("weights");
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
  ["en", "ewt-test", 2077],
  ["fr", "gsd-test", 416],
])("the %s tagger scores over 0.93 on the tokens of %s, as its file says", async (language, test, count) => {
  const shipped = parseTagger(JSON.parse(readFileSync(`public/taggers/${language}.json`, "utf8")));
  const sentences: TaggedWords[] = [];
  for await (const entry of (await openCorpus(test)).entries()) {
    if (entry.kind === "sentence" && entry.tokens) sentences.push(entry.tokens);
  }
  expect(shipped.language).toBe(language);
  expect(sentences).toHaveLength(count);
  const accuracy = taggingAccuracy(shipped.tag, sentences);
  expect(accuracy).toBeGreaterThan(0.93);
  expect(accuracy).toBeCloseTo(shipped.accuracy, 4);
});
