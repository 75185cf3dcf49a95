import fc from "fast-check";
import { expect, it } from "vitest";
import { rotate } from "./hadamard.ts";
import { dot } from "../base/matrix.ts";

const vector = fc
  .array(fc.integer({ min: -99, max: 99 }), { minLength: 16, maxLength: 16 })
  .map((values) => Float32Array.from(values));
const rotated = (values, size) => ((values = values.slice()), rotate(values, size), values);

it("keeps dot products, and undoes itself", () => {
  fc.assert(
    fc.property(vector, vector, fc.constantFrom(2, 8, 16), (a, b, size) => {
      expect(dot(rotated(a, size), rotated(b, size))).toBeCloseTo(dot(a, b), 1);
      expect([...rotated(rotated(a, size), size)]).toEqual([...a].map((value) => expect.closeTo(value, 3)));
    }),
    { seed: 1 },
  );
});

it("spreads one large value evenly over its own run", () => {
  expect([...rotated(Float32Array.of(0, 8, 0, 0, 0, 0, 0, 0), 4)]).toEqual([4, -4, 4, -4, 0, 0, 0, 0]);
});
