import { expect, it } from "vitest";
import { openSetup } from "../sentence/node/open.ts";
import { scoreOnLabels } from "./word-labels.ts";

async function* entriesOf(...entries) {
  yield* entries;
}

it("counts each labelled word for the probes that read it, and says what it left out", async () => {
  const skipped = [];
  const entries = entriesOf(
    {
      kind: "labelled",
      line: 1,
      text: "She is interested of history .",
      isWrong: [false, false, null, true, false, false],
    },
    { kind: "labelled", line: 8, text: "word ".repeat(400), isWrong: Array(400).fill(false) },
    { kind: "skipped", line: 500, reason: "not a token" },
  );
  const scores = await scoreOnLabels(await openSetup(), entries, (line) => skipped.push(line));
  const [prep, article, any] = ["prep", "article", null].map((name) => scores.find(({ type }) => type === name));
  expect([prep.wrong.words, prep.right.words, prep.wrong.flagged[0], Math.max(...prep.wrong.flagged)]).toEqual([
    1, 0, 0, 1,
  ]);
  expect([article.wrong.words, article.right.words]).toEqual([0, 0]);
  expect([any.wrong.words, any.right.words, skipped]).toEqual([1, 4, [8, 500]]);
});
