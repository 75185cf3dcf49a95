import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { firstLines } from "../../testing/corpus.ts";
import { taggerOf } from "../../testing/sentences.ts";
import { tagSentence } from "../text/sentence.ts";
import { ERROR_TYPES } from "./error-types.ts";
import { RULES } from "./rules/index.ts";

const TARGET = 0.9;

function labelledIn(language) {
  const rows = readFileSync(`fixtures/sure-errors/${language}.tsv`, "utf8").trimEnd().split("\n").slice(2);
  return rows.map((row) => {
    const [corpus, line, type, word, kind, value, label] = row.split("\t");
    const edit = { kind, word: Number(word), ...(kind === "moved" ? { place: Number(value) } : { text: value }) };
    return { corpus, line: Number(line), type, edit, label };
  });
}

describe.skipIf(!process.env.ERRATA_DATA).each(["en", "fr"])("on NTREX in %s", (language) => {
  it.each(ERROR_TYPES)("the labelled %s errors are still sure, and nine in ten are ungrammatical", async (type) => {
    const rows = labelledIn(language).filter((row) => row.type === type);
    expect(rows).toHaveLength(100);
    const texts = await firstLines(rows[0].corpus, Infinity);
    const isSure = ({ line, edit }) => RULES[type].isSure(tagSentence(texts[line - 1], taggerOf(language)), edit);
    expect(rows.filter((row) => !isSure(row))).toEqual([]);
    expect(rows.filter(({ label }) => label === "ungrammatical").length / rows.length).toBeGreaterThanOrEqual(TARGET);
  });
});
