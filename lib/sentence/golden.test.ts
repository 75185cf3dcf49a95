import { beforeAll, describe, expect, it } from "vitest";
import golden from "../../fixtures/t5-small.golden.json";
import standardised from "../../fixtures/t5-small.standardised.json";
import { largestDifference } from "../../testing/numbers.ts";
import { row } from "../base/matrix.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import type { SentenceAnalyzer } from "./analyzer.ts";

let exact: SentenceAnalyzer;
let quantized: SentenceAnalyzer;
beforeAll(async () => {
  exact = await openAnalyzer({ precision: "fp32" });
  quantized = await openAnalyzer();
});

const requestOf = ({ clean, noisy, mask, maskBoth }) => ({ clean, noisy, mask: parseMask(mask), maskBoth });

describe.each(golden.cases)("$noisy, mask $mask", (expected) => {
  it("gives PyTorch's numbers at fp32", async () => {
    const { ids, words, errors } = await exact.analyze(requestOf(expected));
    expect(ids).toEqual(expected.ids);
    expect(errors.map(({ word }) => words[word].text)).toEqual([expected.errorWord]);
    const [error] = errors;
    for (const measure of ["distance", "influence", "robustness"]) {
      expect(largestDifference(error[measure], expected[measure])).toBeLessThan(1e-4);
    }
    expect(error.robustnessHeads).toEqual(expected.robustnessHeads);

    const { wordTokens } = exact.read(expected.noisy, "It");
    expect(wordTokens[error.word]).toEqual(expected.errorTokens);
    // One subword, ":30", spans two words, which split its attention.
    const sharers = (token) => wordTokens.filter((owned) => owned.includes(token)).length;
    const byWord = expected.tokenAttention.map((tokens) =>
      wordTokens.map((owned) => owned.reduce((total, token) => total + tokens[token] / sharers(token), 0)),
    );
    expect(largestDifference(error.attention, byWord)).toBeLessThan(1e-4);

    const [{ sweeps }] = await exact.setup.model.encoder.encode([
      { ids, mask: parseMask(expected.mask), swept: [expected.errorTokens] },
    ]);
    const byToken = sweeps.map(([{ attention }], layer) => row(attention, expected.robustnessHeads[layer] - 1));
    expect(largestDifference(byToken, expected.tokenAttention)).toBeLessThan(1e-4);
  });

  it("gives its distances within 0.02 at 8 bits", async () => {
    const { errors } = await quantized.analyze(requestOf(expected));
    expect(largestDifference(errors[0].distance, expected.distance)).toBeLessThan(0.02);
  });
});

it("finds the fp32 Robustness Head in 95% of layers at 8 bits", async () => {
  const same: boolean[] = [];
  for (const expected of golden.cases) {
    const { errors } = await quantized.analyze(requestOf(expected));
    same.push(...errors[0].robustnessHeads.map((head, layer) => head === expected.robustnessHeads[layer]));
  }
  expect(same.filter(Boolean).length / same.length).toBeGreaterThanOrEqual(0.95);
});

// PyTorch's word statistics were of news text, and ours are of our own.
it.each(standardised.cases)("standardises $noisy as PyTorch does", async ({ clean, noisy, distance, gain }) => {
  for (const analyzer of [exact, quantized]) {
    const [error] = (await analyzer.analyze({ clean, noisy, controlled: null })).errors;
    expect(largestDifference(error.standardised.distance, distance)).toBeLessThan(0.04);
    expect(largestDifference(error.standardised.gain, gain)).toBeLessThan(0.01);
  }
});
