import { expect, it } from "vitest";
import { mean, tabulate } from "../base/arrays.ts";
import { seededRandom } from "../base/random.ts";
import { fitThresholds, fitWeights, isFlagged } from "./fit-calibration.ts";

/**
 * Dimension 0 names the word. Dimension 1 is high where "a" is wrong and low where "the" is, by `signal`. The last is
 * constant, and the others are noise of very different sizes.
 */
function uses(word, count, wrongShare, signal, random) {
  return tabulate(count, () => {
    const isWrong = random() < wrongShare;
    const state = Float32Array.from({ length: 16 }, (_, i) => (i === 15 ? 7 : (random() - 0.5) * 2 ** (i % 8)));
    state[0] += word === "a" ? 50 : -50;
    state[1] += isWrong ? (word === "a" ? signal : -signal) : 0;
    return { type: "article", text: word, word, kind: "<other>", isWrong, state };
  });
}

/** "A" is mostly wrong in training, and "the" mostly right. Gives the share that is flagged of new uses. */
function calibrate(signal, heldOutOfA = 1000) {
  const random = seededRandom(signal, heldOutOfA);
  const fit = [...uses("a", 1500, 0.7, signal, random), ...uses("the", 1500, 0.1, signal, random)];
  const heldOut = [...uses("a", heldOutOfA, 0, signal, random), ...uses("the", 1000, 0, signal, random)];
  const weights = fitWeights(fit, heldOut, random);
  const thresholds = fitThresholds(weights, heldOut);
  return (word, wrongShare) =>
    mean(uses(word, 1000, wrongShare, signal, random).map((use) => Number(isFlagged(weights, thresholds, use))));
}

it.each(["a", "the"])('finds a wrong "%s", though the two are wrong for opposite reasons', (word) => {
  const flagged = calibrate(3);
  expect(flagged(word, 1)).toBeGreaterThan(0.95);
  expect(flagged(word, 0)).toBeLessThan(0.08);
});

it("finds nothing where the states hold only which word it is", () => {
  const flagged = calibrate(0);
  for (const word of ["a", "the"]) expect(flagged(word, 1)).toBeLessThan(0.08);
});

it("never flags a common word of which too few correct uses were held out", () => {
  const flagged = calibrate(3, 30);
  expect(flagged("a", 1)).toBe(0);
  expect(flagged("the", 1)).toBeGreaterThan(0.95);
});
