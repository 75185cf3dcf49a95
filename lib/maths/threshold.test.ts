import fc from "fast-check";
import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { fewestUses, RISK, safeRank, thresholdOf, thresholdScore } from "./threshold.ts";

const SHARE = 0.035;

it("sets no threshold from too few uses, or from uses that are all alike", () => {
  const fewest = fewestUses(SHARE);
  expect([0, fewest - 1, fewest].map((uses) => safeRank(uses, SHARE))).toEqual([0, 0, 1]);
  expect(
    thresholdOf(
      tabulate(fewest - 1, (i) => i),
      SHARE,
    ),
  ).toBeNull();
  expect(
    thresholdOf(
      tabulate(500, () => 3),
      SHARE,
    ),
  ).toBeNull();
});

it("comes near the share when the uses are many", () => {
  expect(safeRank(100_000, SHARE) / 100_000).toBeCloseTo(SHARE - 0.001, 3);
});

it.each([100, 400])("lets more than its share of new uses through about as rarely as it says, from %i", (uses) => {
  const random = seededRandom(uses);
  // Of uniform values, a threshold at t flags 1 - t.
  const flagged = tabulate(1000, () => 1 - thresholdOf(tabulate(uses, random), SHARE)[0]);
  const exceeded = flagged.filter((share) => share > SHARE).length / flagged.length;
  expect(exceeded).toBeLessThan(RISK + 0.02);
  expect(exceeded).toBeGreaterThan(0.01);
});

it("scores the median use near 0 and flags few held-out uses, whatever the values' scale", () => {
  const values = fc.uniqueArray(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 101, maxLength: 300 });
  const property = fc.property(values, fc.constantFrom(1e-6, 1, 1e6), (whole, scale) => {
    const scaled = whole.map((value) => value * scale).sort((a, b) => b - a);
    const threshold = thresholdOf(scaled, SHARE);
    const scores = scaled.map((value) => thresholdScore(threshold, value));
    expect(scores.filter((score) => score > 0.5).length).toBeLessThan(SHARE * scores.length);
    expect(scores[scores.length >> 1]).toBeCloseTo(0.018, 3);
    expect(thresholdScore(threshold, threshold[0])).toBe(0.5);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
