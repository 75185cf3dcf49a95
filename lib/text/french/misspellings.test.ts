import { expect, it } from "vitest";
import { taggerOf } from "../../../testing/sentences.ts";
import { spelling } from "./misspellings.ts";

const tagger = taggerOf("fr");

it.each([
  ["parmi", "parmis"],
  ["problème", "probléme"],
  ["français", "francais"],
  ["appartement", "apartement"],
  ["nationale", "nationnale"],
])("misspells %s as %s", (word, wrong) => {
  expect(spelling.misspellings(word)).toContain(wrong);
});

it("does not make another word", () => {
  expect("marché répartir forêt où souffre".split(" ").flatMap(spelling.misspellings)).toEqual([]);
  const common = [...tagger.lexicon].filter(([, entry]) => !entry.includes(":")).map(([word]) => word);
  // Only the Lefff's entries are certainly words: the treebank has its own misspellings.
  expect(common.flatMap(spelling.misspellings).filter((wrong) => tagger.lexicon.get(wrong))).toEqual([]);
});
