import { expect, test } from "vitest";
import { evaluate } from "./evaluate.ts";
import { readRefresd } from "./refresd.ts";

const read = (rows) => readRefresd(new Blob([`#header\n${rows.join("\n")}`]).stream(), "rows");

test("thresholds come from the even rows, and scores from the odd ones", async () => {
  // Each row's source is its score. The even rows part at 2 and the odd ones at 6, which must not be found.
  const rows = [
    ["equivalent", 1, 1],
    ["equivalent", 5, 1],
    ["divergent", 3, 2],
    ["divergent", 7, 3],
  ];
  const labelled = await read(rows.map(([label, score, marks]) => `${label}\t-\t${score}\tl' eau\t${marks}\t0 0`));
  const scores = (pairs) => pairs.map(([source]) => Number(source.text));
  const { pairs, words, similarity } = await evaluate(labelled, {
    logits: async (all) => scores(all).map((pair) => ({ pair, words: [[pair], [0, 0]] })),
    similarity: async (all) => scores(all).map((score) => ({ score: 10 - score })),
  });
  expect(pairs).toMatchObject({ threshold: 2, count: 2, positive: 2 / 3, weighted: 1 / 3 });
  expect(words).toMatchObject({ threshold: 2, count: 6, positive: 2 / 3 });
  expect(similarity).toEqual({ ...pairs, threshold: 8 });
});
