import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { binsOf, calibrationCounts, calibrationError } from "./calibration.ts";

it("gives the error that InfECE's own script does", () => {
  const { probabilities, correct, error } = JSON.parse(readFileSync("fixtures/metrics/infece.json", "utf8"));
  expect(calibrationError(binsOf(calibrationCounts(probabilities, correct.map(Boolean))))).toBeCloseTo(error, 10);
});
