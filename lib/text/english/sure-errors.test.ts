import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ERROR_TYPES } from "../../noise/error-types.ts";
import { RULES } from "../../noise/rules/index.ts";
import { tagSentence } from "../sentence.ts";
import { tagger } from "./node/testing.ts";

const DATA = process.env.ERRATA_DATA ?? "";
const TARGET = 0.9;

const linesOf = (path: string) => readFileSync(path, "utf8").trimEnd().split(/\r?\n/);

const labelled = linesOf("fixtures/sure-errors/en.tsv")
  .slice(2)
  .map((row) => {
    const [, line, type, word, kind, value, label] = row.split("\t");
    const edit = { kind, word: Number(word), ...(kind === "moved" ? { place: Number(value) } : { text: value }) };
    return { line: Number(line), type, edit, label };
  });

describe.skipIf(!DATA)("on NTREX", () => {
  it.each(ERROR_TYPES)("the labelled %s errors are still sure, and nine in ten are ungrammatical", (type) => {
    const texts = linesOf(join(DATA, "ntrex/newstest2019-src.eng.txt"));
    const rows = labelled.filter((row) => row.type === type);
    expect(rows).toHaveLength(100);
    expect(rows.filter(({ line, edit }) => !RULES[type].isSure(tagSentence(texts[line - 1], tagger), edit))).toEqual(
      [],
    );
    expect(rows.filter(({ label }) => label === "ungrammatical").length / rows.length).toBeGreaterThanOrEqual(TARGET);
  });
});
