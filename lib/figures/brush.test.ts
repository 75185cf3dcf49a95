import { expect, it } from "vitest";
import { tabulate } from "../base/arrays.ts";
import { sharesOf, shifted, stretched, valuesOf } from "./brush.ts";
import { thinned } from "./cloud.ts";

const DAMAGE = { name: "damage", max: 20, logarithmic: true };

it("moves a brush only as far as the axis goes, and can grow it to the whole axis", () => {
  expect(shifted([0.5, 0.75], 1)).toEqual([0.75, 1]);
  expect(stretched([0.5, 0.75], -1, 0.125)).toEqual([0.5, 0.625]);
  expect(tabulate(4, () => 0.25).reduce((range, by) => stretched(range, by, 0), [0.5, 0.75])).toEqual([0, 1]);
});

it("gives back the values that it was drawn from", () => {
  expect(valuesOf(sharesOf([0.015, 7.25], DAMAGE), DAMAGE)).toEqual([0.015, 7.25]);
});

it("thins any number of points to few dots, and loses none that has both values", () => {
  const points = tabulate(90_000, (index) => [(index % 300) / 299, index / 4500]);
  const dots = thinned([...points, [0.5, NaN]], { across: { name: "", max: 1 }, up: DAMAGE }, (point) => point);
  expect(dots.length).toBeLessThan(6000);
  expect(dots.reduce((total, { count }) => total + count, 0)).toBe(points.length);
});
