import fc from "fast-check";
import { expect, it } from "vitest";
import { rotate } from "../../maths/hadamard.ts";
import { decodeWeights, encodeWeights } from "./weights.ts";

const BLOCK = 8;
const weight = fc.oneof(
  fc.constant(0),
  fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 997),
);
const tensors = fc
  .integer({ min: 1, max: 5 })
  .chain((rows) =>
    fc
      .array(weight, { minLength: rows * BLOCK, maxLength: rows * BLOCK })
      .map((values) => ({ shape: [rows, BLOCK], data: Float32Array.from(values) })),
  );

function decoded({ bytes, tensors }, name, first, count) {
  const values = new Float32Array(count);
  decodeWeights(bytes, tensors[name], first, values);
  return values;
}

it("keeps fp32 tensors exactly, beside 8-bit ones, from any weight on", () => {
  fc.assert(
    fc.property(tensors, tensors, fc.nat(BLOCK), (small, exact, first) => {
      const file = encodeWeights({ small, exact }, (name) => (name === "small" ? BLOCK : undefined));
      expect(decoded(file, "exact", first, exact.data.length - first)).toEqual(exact.data.subarray(first));
      expect(file.tensors.exact.offset % 16).toBe(0);
    }),
  );
});

it("keeps a rotated 8-bit weight within one step, which is 1/128 of its own row's largest", () => {
  fc.assert(
    fc.property(tensors, (tensor) => {
      const file = encodeWeights({ tensor }, () => BLOCK);
      for (let first = 0; first < tensor.data.length; first += BLOCK) {
        const [exact, stored] = [tensor.data.slice(first, first + BLOCK), decoded(file, "tensor", first, BLOCK)];
        for (const values of [exact, stored]) rotate(values, BLOCK);
        const step = Math.max(...exact.map(Math.abs)) / 128;
        stored.forEach((value, index) => {
          // Only a weight that mirrors the largest lacks a byte of its own to round to.
          const steps = Math.abs(exact[index]) > 127.49 * step ? 1 : 0.5;
          expect(Math.abs(value - exact[index])).toBeLessThanOrEqual(steps * step * 1.001);
        });
      }
    }),
  );
});
