import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { publicCorpus } from "../corpus/public.ts";
import { loadInflections } from "./inflections.ts";
import type { Language } from "./languages.ts";
import type { Tag } from "./tags.ts";

const inflections = { en: await loadInflections("en"), fr: await loadInflections("fr") };
const formsOf = (language: Language, text: string, tag: Tag) =>
  inflections[language]({ language, text, words: [{ text, start: 0, end: text.length }], tags: [tag] }, 0);

it.each<[Language, string, Tag, string]>([
  ["en", "walks", "NOUN", "walk"],
  ["en", "walks", "VERB", "walk walked walking"],
  ["en", "Wrote", "VERB", "Write Writes Writing Written"],
  ["en", "left", "VERB", "leave leaves leaving"],
  ["en", "IS", "AUX", "AM ARE BE BEEN BEING WAS WERE"],
  ["en", "doesn’t", "AUX", "didn’t don’t"],
  ["en", "bigger", "ADJ", "big biggest"],
  ["en", "happy", "ADJ", "happier happiest"],
  ["en", "best", "ADJ", "better good"],
  ["en", "beautiful", "ADJ", ""],
  ["en", "would", "AUX", ""],
  ["en", "constructor", "PROPN", ""],
  ["fr", "Chevaux", "NOUN", "Cheval"],
  ["fr", "nationaux", "ADJ", "national nationale nationales"],
  ["fr", "heureuse", "ADJ", "heureuses heureux"],
  ["fr", "françaises", "ADJ", "français française"],
  ["fr", "premières", "ADJ", "premier premiers première"],
  ["fr", "belle", "ADJ", "beau beaux bel belles"],
  ["fr", "rapide", "ADJ", "rapides"],
  ["fr", "XXe", "ADJ", ""],
  ["fr", "faut", "VERB", "faille fallait falloir fallu fallut fallût faudra faudrait"],
  ["fr", "dit-il", "VERB", ""],
])("inflects the %s %s as a %s", (language, word, tag, forms) => {
  expect(formsOf(language, word, tag).sort().join(" ")).toBe(forms);
});

it("gives a form that two French verbs share to the likelier", () => {
  expect(formsOf("fr", "étaient", "AUX")).toContain("sont");
  expect(formsOf("fr", "fonde", "VERB")).toContain("fonder");
  expect(formsOf("fr", "fonde", "VERB")).not.toContain("fondre");
});

it.skipIf(!process.env.ERRATA_DATA).each<[Language, string]>([
  ["en", "ewt-test"],
  ["fr", "gsd-test"],
])("finds the %s lemma of nearly every inflected word in %s", (language, corpus) => {
  const treebank = readFileSync(join(process.env.ERRATA_DATA!, publicCorpus(corpus)!.files[0].path), "utf8");
  const inflected = treebank
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([, form, , , , features]) => /^\p{L}+$/u.test(form ?? "") && !/Typo|Abbr/.test(features))
    .map(([, form, lemma, tag]) => ({ form: form.toLowerCase(), lemma: lemma.toLowerCase(), tag: tag as Tag }))
    .filter(({ form, lemma }) => form !== lemma);
  for (const tags of [["NOUN"], ["VERB", "AUX"], ["ADJ"]]) {
    const words = inflected.filter(({ tag }) => tags.includes(tag));
    const found = words.filter(({ form, lemma, tag }) => formsOf(language, form, tag).includes(lemma));
    expect(found.length / words.length, tags[0]).toBeGreaterThan(0.95);
  }
});
