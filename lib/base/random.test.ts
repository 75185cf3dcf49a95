import { expect, it } from "vitest";
import { pick, pickWeighted, seededRandom, shuffled } from "./random.ts";

it("repeats its draws for the same keys only", () => {
  expect(seededRandom(1, "prep", 7)()).toBe(seededRandom(1, "prep", 7)());
  expect(seededRandom(1, 23)()).not.toBe(seededRandom(12, 3)());
});

it("gives neighbouring keys uniform and unrelated first draws", () => {
  const draws = Array.from({ length: 4001 }, (_, line) => Math.floor(4 * seededRandom(1, line)()));
  const cells = new Array(16).fill(0);
  draws.slice(1).forEach((draw, index) => cells[4 * draws[index] + draw]++);
  for (const count of cells) expect(Math.abs(count - 250)).toBeLessThan(60);
});

it("shuffles into every order, leaving its input alone", () => {
  const items = Object.freeze(["a", "b", "c"]);
  const random = seededRandom(1);
  expect(new Set(Array.from({ length: 100 }, () => shuffled(items, random).join(""))).size).toBe(6);
});

it("never picks an item of weight 0, and refuses an empty list", () => {
  expect(pickWeighted([0, 3, 0], Number, () => 0)).toBe(3);
  expect(pickWeighted([0, 3, 0], Number, () => 1 - 2 ** -53)).toBe(3);
  expect(() => pick([], seededRandom(1))).toThrow("nothing to pick");
});
