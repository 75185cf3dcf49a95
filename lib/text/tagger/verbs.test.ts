import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Language } from "../languages.ts";
import { splitWords, textsOf } from "../words.ts";
import { parseTagger } from "./tagger.ts";

const TARGET = 0.97;
const DATA = process.env.ERRATA_DATA ?? "";

const linesOf = (path: string) => readFileSync(path, "utf8").trim().split("\n");
const open = (language: Language) => parseTagger(JSON.parse(readFileSync(`public/taggers/${language}.json`, "utf8")));
const taggers = { en: open("en"), fr: open("fr") };
const wordsOf = (text: string, language: Language) => textsOf(splitWords(text, language));
const shareOf = (tags: string[], wanted: string[]) => tags.filter((tag) => wanted.includes(tag)).length / tags.length;

it("finds the main verbs of everyday sentences, and keeps their nouns", () => {
  const marked = linesOf("fixtures/everyday-sentences.txt")
    .slice(1)
    .flatMap((line) => {
      const words = [...line.matchAll(/([*_]?)([\w']+|\S)/g)];
      const tags = taggers.en.tag(words.map(([, , word]) => word));
      return words.map(([, mark], index) => ({ mark, tag: tags[index] }));
    });
  const [verbs, nouns] = ["*", "_"].map((wanted) => marked.filter(({ mark }) => mark === wanted).map(({ tag }) => tag));
  expect(verbs).toHaveLength(150);
  expect(shareOf(verbs, ["VERB", "AUX"])).toBeGreaterThanOrEqual(TARGET);
  expect(shareOf(nouns, ["NOUN"])).toBeGreaterThanOrEqual(TARGET);
});

describe.skipIf(!DATA)("the verb that must agree", () => {
  it.each([
    "regular_plural_subject_verb_agreement_1",
    "regular_plural_subject_verb_agreement_2",
    "irregular_plural_subject_verb_agreement_1",
    "irregular_plural_subject_verb_agreement_2",
    "distractor_agreement_relational_noun",
    "distractor_agreement_relative_clause",
  ])("is a verb in BLiMP's %s", (set) => {
    const verbs = linesOf(join(DATA, "blimp", `${set}.jsonl`)).map((line) => {
      const pair = JSON.parse(line);
      const subject = wordsOf(pair.one_prefix_prefix ?? pair.two_prefix_prefix_good, "en");
      return taggers.en.tag(wordsOf(pair.sentence_good, "en"))[subject.length];
    });
    expect(shareOf(verbs, ["VERB", "AUX"])).toBeGreaterThanOrEqual(TARGET);
  });

  it.each(
    (["en", "fr"] as const).flatMap((language) =>
      ["simple_agrmt", "vp_coord", "long_vp_coord"].map((set) => ({ language, set })),
    ),
  )("is a verb, and its subject a noun, in CLAMS's $language $set", ({ language, set }) => {
    const lines = linesOf(join(DATA, "clams", `${language}_evalset`, `${set}.txt`));
    const sentences = lines.map((line) => wordsOf(line.split("\t")[1], language));
    const found = sentences.flatMap((words, index) => {
      if (!lines[index].startsWith("True")) return [];
      const tags = taggers[language].tag(words);
      return { subject: tags[1], verb: tags[words.findIndex((word, place) => word !== sentences[index + 1][place])] };
    });
    const [subjects, verbs] = [found.map(({ subject }) => subject), found.map(({ verb }) => verb)];
    expect(shareOf(verbs, ["VERB", "AUX"])).toBeGreaterThanOrEqual(TARGET);
    expect(shareOf(subjects, ["NOUN"])).toBeGreaterThanOrEqual(TARGET);
  });
});
