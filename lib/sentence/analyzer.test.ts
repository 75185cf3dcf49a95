import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { sum, tabulate } from "../base/arrays.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import type { SentenceAnalyzer } from "./analyzer.ts";
import { attentionToTags } from "./measures/attention.ts";

const pair = { clean: "She ate an apple in the garden.", noisy: "She ate a apple in the garden." };

let analyzer: SentenceAnalyzer;
beforeAll(async () => {
  analyzer = await openAnalyzer();
});

it("moves the curve at a masked head's layer by exactly its gain", async () => {
  const { errors, unmasked } = await analyzer.analyze({ ...pair, mask: parseMask("3.5") });
  const [before] = unmasked.errors;
  expect(errors[0].distance[3] - before.distance[3]).toBeCloseTo(before.gain[2][4], 5);
  expect(errors[0].distance[2]).toBeCloseTo(before.distance[2], 5);
  expect(before.excessGain[2][4]).toBeCloseTo(before.gain[2][4] - (1 - before.distance[3]) * before.influence[2][4], 9);
});

it("has no Robustness Head in a layer whose heads are all masked", async () => {
  const [error] = (await analyzer.analyze({ ...pair, mask: tabulate(8, (i) => ({ layer: 2, head: i + 1 })) })).errors;
  expect([error.robustnessHeads[1], error.attention[1]]).toEqual([null, null]);
});

it("takes tags from the clean sentence, and attention per occurrence without the error word", async () => {
  const { words, errors } = await analyzer.analyze({ ...pair, noisy: "She ate an quickly in the garden." });
  expect(words[3]).toMatchObject({ text: "quickly", tag: "NOUN" });
  const attention = errors[0].headAttention[0][0];
  const cells = attentionToTags(
    attention,
    words.map(({ tag }) => tag),
    3,
  );
  expect(cells).toMatchObject({
    NOUN: attention.words[6],
    DET: (attention.words[2] + attention.words[5]) / 2,
    self: attention.words[3],
  });
  expect(cells).not.toHaveProperty("ADJ");
});

it("keeps words, scores and attention lined up on odd text", async () => {
  const odd = fc.constantFrom(
    "  ",
    "“so”",
    "it’s",
    "👩‍👩‍👧",
    "🙂",
    "猫",
    "час",
    "</s>",
    "<script>",
    "\u00ad",
    "\u200b",
    "ﬁ",
    "½",
    "9:30",
    "▁",
    "\n",
    "e\u0301",
    " a ",
    "dog",
  );
  const text = fc.array(odd, { maxLength: 8 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(text, text, async (before, after) => {
      const noisy = `${before} a apple ${after}`;
      const { words, probes, errors, ids } = await analyzer.analyze({ clean: `${before} an apple ${after}`, noisy });
      expect(words.map(({ start, end }) => noisy.slice(start, end))).toEqual(words.map((word) => word.text));
      expect(probes.article.map((scores) => scores.length)).toEqual(tabulate(7, () => words.length));
      expect(errors.map(({ word }) => words[word].text)).toEqual(["a"]);
      expect(errors[0].distance[0]).toBeCloseTo(0.919, 2);
      const attention = errors[0].headAttention[3][3];
      expect(attention.prefix + sum(attention.words) + attention.end).toBeCloseTo(1, 5);
      expect(ids.indexOf(1)).toBe(ids.length - 1);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it("takes 256 tokens and refuses 257 with the count", async () => {
  const sentence = (words) => "word ".repeat(words);
  expect((await analyzer.analyze({ clean: "word", noisy: sentence(250) })).ids).toHaveLength(256);
  await expect(analyzer.analyze({ clean: sentence(251), noisy: "word" })).rejects.toThrow(
    "clean sentence has 257 tokens",
  );
});
