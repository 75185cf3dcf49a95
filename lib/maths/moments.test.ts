import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { binOf, emptyHistogram, quantile } from "./histogram.ts";
import { emptyMoments, intervalOf, meanOf, observe, shareIntervalOf } from "./moments.ts";

function momentsOf(values, weight = 1) {
  const moments = emptyMoments();
  for (const value of values) observe(moments, value * weight, weight);
  return moments;
}

it("gives Student's interval", () => {
  // The standard error is √½, and t is 2.776 at four degrees of freedom.
  expect(intervalOf(momentsOf([1, 2, 3, 4, 5]))).toEqual([expect.closeTo(1.037, 2), expect.closeTo(4.963, 2)]);
  expect(intervalOf(momentsOf([1]))).toBeNull();
  expect(meanOf(emptyMoments())).toBeNull();
});

it("is no surer of values that come in identical bunches", () => {
  expect(meanOf(momentsOf([1, 2, 6], 8))).toBe(3);
  expect(intervalOf(momentsOf([1, 2, 6], 8))).toEqual(intervalOf(momentsOf([1, 2, 6])));
});

it("gives Wilson's interval for a share", () => {
  expect(shareIntervalOf(momentsOf(tabulate(10, () => 1)))).toEqual([expect.closeTo(0.7225, 3), expect.closeTo(1, 9)]);
});

it("reads quantiles from a histogram to within a bin", () => {
  const random = seededRandom("quantiles");
  const values = [...tabulate(999, () => random() ** 3), 1].sort((a, b) => a - b);
  const histogram = emptyHistogram(200);
  for (const value of values) histogram[binOf(value, 200)]++;
  for (const share of [0.1, 0.5, 0.9, 1]) {
    expect(Math.abs(quantile(histogram, share) - values[1000 * share - 1])).toBeLessThanOrEqual(1 / 200);
  }
});
