import { expect, it } from "vitest";
import { agreementAtEqualDistance } from "./equal-distance.ts";

const layer = (...cells) => cells.map(([n, agreement]) => ({ n, agreement }));

it("finds no gain in a variant whose words are only nearer", () => {
  const far = { agreementByDistance: [layer([9, 1], [0, null], [0, null]), layer([10, 0.9], [90, 0.3], [5, 0])] };
  const near = { agreementByDistance: [layer([9, 0], [0, null], [0, null]), layer([70, 0.9], [30, 0.3], [0, null])] };
  for (const agreement of agreementAtEqualDistance([far, near], 1)) expect(agreement).toBeCloseTo(0.45);
});
