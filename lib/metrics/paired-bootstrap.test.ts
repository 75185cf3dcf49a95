import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { pairedBootstrap } from "./paired-bootstrap.ts";
import { sentenceStatistics } from "./scores.ts";

const REFERENCE = "a b c d e f";
const [right, wrong] = [REFERENCE, "u v w x y z"].map((text) => sentenceStatistics(text, REFERENCE));
const perfect = tabulate(400, () => right);
const halfRight = tabulate(400, (line) => (line % 2 ? right : wrong));

it("finds no difference between a system and itself, as both get the same resamples", () => {
  const none = { difference: 0, low: 0, high: 0 };
  expect(pairedBootstrap(halfRight, halfRight)).toEqual({ bleu: none, chrf: none });
});

it("gives the binomial interval where a score is the share of right sentences", () => {
  const margin = 1.96 * 100 * Math.sqrt(0.25 / 400);
  for (const { difference, low, high } of Object.values(pairedBootstrap(perfect, halfRight, { resamples: 4000 }))) {
    expect(difference).toBeCloseTo(50);
    expect(low).toBeCloseTo(50 - margin, 0);
    expect(high).toBeCloseTo(50 + margin, 0);
  }
});

it("depends on the seed alone, and mirrors when the systems swap", () => {
  const { difference, low, high } = pairedBootstrap(perfect, halfRight, { seed: 2, resamples: 40 }).chrf;
  const swapped = (seed: number) => pairedBootstrap(halfRight, perfect, { seed, resamples: 40 }).chrf;
  expect(swapped(2)).toEqual({ difference: -difference, low: -high, high: -low });
  expect(swapped(3)).not.toEqual(swapped(2));
});

it("refuses systems of different lengths", () => {
  expect(() => pairedBootstrap(perfect, [right])).toThrow("400 sentences with 1");
});
