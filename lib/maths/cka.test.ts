import { describe, expect, it } from "vitest";
import { mean, sum, tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { CkaSums, MAX_HELD_WORDS } from "./cka-sums.ts";
import { wordDistance } from "./distance.ts";

const transposed = (rows) => rows[0].map((_, column) => rows.map((values) => values[column]));
const centredColumns = (rows) => transposed(rows).map((column) => column.map((value) => value - mean(column)));
const squaredNorm = (a, b) => sum(a.flatMap((u) => b.map((v) => sum(u.map((value, i) => value * v[i])) ** 2)));

/** 1 - |XᵀY|² / (|XᵀX| · |YᵀY|), with rows as observations. */
function directDistance(X, Y) {
  const [x, y] = [centredColumns(X), centredColumns(Y)];
  return 1 - squaredNorm(x, y) / Math.sqrt(squaredNorm(x, x) * squaredNorm(y, y));
}

/** Far from centred, as a model's states are. */
function someStates(count, width) {
  const random = seededRandom(count, width);
  const clean = tabulate(count, () => tabulate(width, (column) => Math.fround(20 * column + 100 * random())));
  return [clean, clean.map((values) => values.map((value) => Math.fround(value + 150 * random())))];
}

function sumsOf(clean, noisy, mayGrow = true) {
  const sums = new CkaSums(1, clean[0].length, mayGrow);
  clean.forEach((values, word) => sums.add(Float32Array.from([...values, ...noisy[word]])));
  return sums;
}

describe.each([
  [5, 16],
  [MAX_HELD_WORDS, 7],
  [MAX_HELD_WORDS + 1, 7],
  [400, 10],
])("%i words of width %i", (count, width) => {
  const [clean, noisy] = someStates(count, width);

  it("gives both forms as the formula does", () => {
    const sums = sumsOf(clean, noisy);
    expect(sums.products !== null).toBe(count > MAX_HELD_WORDS);
    const [{ published, textbook }] = sums.distances();
    expect(textbook).toBeCloseTo(directDistance(clean, noisy), 10);
    expect(published).toBeCloseTo(directDistance(transposed(clean), transposed(noisy)), 10);
  });

  it("ignores scale and rotation in the textbook form", () => {
    const turned = clean.map(([a, b, ...rest]) => [0.6 * a - 0.8 * b, 0.8 * a + 0.6 * b, ...rest].map((v) => 3 * v));
    expect(sumsOf(clean, turned).distances()[0].textbook).toBeCloseTo(0, 8);
  });

  it("has no textbook form where the clean word is always the same", () => {
    const same = clean.map(() => clean[0]);
    expect(sumsOf(same, noisy).distances()).toEqual([{ published: expect.any(Number), textbook: null }]);
  });
});

it("gives 1 - r² for one word", () => {
  const [clean, noisy] = someStates(1, 12);
  const expected = wordDistance(Float32Array.from(clean[0]), Float32Array.from(noisy[0]));
  expect(sumsOf(clean, noisy).distances()).toEqual([{ published: expect.closeTo(expected, 10), textbook: null }]);
});

it("gives nothing, and keeps nothing, for more words than it may hold", () => {
  const sums = sumsOf(...someStates(MAX_HELD_WORDS + 10, 4), false);
  expect(sums).toMatchObject({ held: [], products: null });
  expect(sums.distances()).toEqual([{ published: null, textbook: null }]);
});
