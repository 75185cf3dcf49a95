import fc from "fast-check";
import { expect, test } from "vitest";
import { bestThreshold, f1At } from "./weighted-f1.ts";

test("weighs each class's F1 by its size", () => {
  // Positives: 2 hits, 1 miss and 1 false alarm, so 2/3. Negatives: 1 hit of 2, with 1 false alarm, so 1/2.
  const items = [true, false, true, true, false].map((positive, index) => ({ positive, score: 5 - index }));
  expect(f1At(items, 2.5)).toEqual({ positive: 2 / 3, weighted: expect.closeTo((3 * (2 / 3) + 2 * 0.5) / 5) });
});

test("no threshold beats the best one", () => {
  const item = fc.record({ score: fc.integer({ min: 0, max: 9 }), positive: fc.boolean() });
  const isBest = (items, other) => f1At(items, bestThreshold(items)).weighted >= f1At(items, other).weighted;
  fc.assert(fc.property(fc.array(item, { minLength: 1 }), fc.integer({ min: -1, max: 9 }), isBest), { seed: 1 });
});
