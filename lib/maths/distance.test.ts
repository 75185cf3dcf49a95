import fc from "fast-check";
import { expect, it } from "vitest";
import { seededRandom } from "../base/random.ts";
import { wordDistance } from "./distance.ts";

it("is 1 - r²", () => {
  // r is 0.8.
  expect(wordDistance(Float32Array.of(1, 2, 3, 4), Float32Array.of(1, 3, 2, 4))).toBeCloseTo(0.36, 12);
});

it("is symmetric, and ignores scale, sign and shift", () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(-300, -0.5, 2, 1500),
      fc.integer({ min: -5, max: 5 }),
      (seed, scale, shift) => {
        const random = seededRandom(seed);
        const [a, b] = [0, 1].map(() => Float32Array.from({ length: 32 }, random));
        const moved = a.map((value) => scale * value + shift);
        expect(wordDistance(b, moved)).toBeCloseTo(wordDistance(a, b), 5);
        expect(wordDistance(a, moved)).toBeCloseTo(0, 6);
      },
    ),
    { seed: 1 },
  );
});
