import { expect, it } from "vitest";
import { mean, sum, tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { pairedDifference, seedInterval } from "./seed-interval.ts";

const jackknifed = (values) => ({
  whole: mean(values),
  without: values.map((value) => (sum(values) - value) / (values.length - 1)),
});

it("is Student's interval when only the seeds, or only the sentences, differ", () => {
  // t(0.975) is 4.3027 with 2 degrees of freedom, and the standard error of 1, 2, 3 is 1 / √3.
  const reach = 4.3027 / Math.sqrt(3);
  const expected = { value: 2, low: expect.closeTo(2 - reach, 3), high: expect.closeTo(2 + reach, 3) };
  expect(seedInterval([1, 2, 3].map((value) => jackknifed([value, value])))).toEqual(expected);
  expect(seedInterval([jackknifed([1, 2, 3])])).toEqual(expected);
});

it("cancels what two conditions share", () => {
  const runs = (gain) => [0, 5].map((seed) => jackknifed([1, 9, 2].map((value) => value + seed + gain)));
  expect(seedInterval(pairedDifference(runs(2), runs(0)))).toEqual({ value: 2, low: 2, high: 2 });
});

it.each([0, 0.3, 1])("holds the true mean about 95 times in 100 when seeds spread by %d", (spread) => {
  const random = seededRandom("coverage", spread);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const held = tabulate(1000, () => {
    const sentences = tabulate(20, normal);
    const runs = tabulate(3, () => spread * normal()).map((shift) => jackknifed(sentences.map((one) => one + shift)));
    const { low, high } = seedInterval(runs);
    return Number(low < 0 && 0 < high);
  });
  expect(mean(held)).toBeGreaterThan(0.91);
  expect(mean(held)).toBeLessThan(0.98);
});
