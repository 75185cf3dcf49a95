import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { matrix } from "../base/matrix.ts";
import { seededRandom } from "../base/random.ts";
import { detection, firstNoticed } from "./probe.ts";
import { confusionOf, trainProbe } from "./train-probe.ts";
import { wordOnlyConfusion } from "./word-only.ts";

it("averages F1 over the error classes, not the clean one", () => {
  const confusion = [
    [90, 2, 0],
    [2, 6, 0],
    [3, 0, 1],
  ];
  expect(detection(confusion)).toEqual({ precision: (0.75 + 1) / 2, recall: (0.75 + 0.25) / 2, f1: (0.75 + 0.4) / 2 });
});

it("notices an error only over 0.5 and clearly above the clean word", () => {
  expect(firstNoticed([0.9, 0.4, 0.7], [0.8, 0, 0.1])).toBe(2);
  expect(firstNoticed([0.9, 0.4], [0.8, 0])).toBeNull();
});

it("guesses each word's commonest class, and clean for a new word", () => {
  const train = { texts: ["a", "a", "a", "the"], labels: [1, 1, 0, 0] };
  expect(wordOnlyConfusion(train, { texts: ["a", "a", "an"], labels: [1, 0, 1] }, 2)).toEqual([
    [0, 1],
    [1, 1],
  ]);
});

function words(seed, signal) {
  const random = seededRandom(seed);
  const labels = tabulate(3000, () => (random() < 0.8 ? 0 : random() < 0.5 ? 1 : 2));
  const values = labels.flatMap((label) => tabulate(12, (i) => 4 * (random() - 0.5) + (i % 3 === label ? signal : 0)));
  const sentences = tabulate(600, (i) => ({ start: 5 * i, end: 5 * i + 5 }));
  return { states: matrix(3000, 12, Float32Array.from(values)), labels, sentences };
}

it("learns three classes that the states hold, and none that they do not", () => {
  const f1 = (signal) =>
    detection(confusionOf(trainProbe(words(1, signal), words(2, signal), 3, seededRandom(1)), words(3, signal))).f1;
  expect(f1(4)).toBeGreaterThan(0.95);
  expect(f1(0)).toBeLessThan(0.2);
});
