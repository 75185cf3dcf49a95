import { expect, it } from "vitest";
import { isDegenerate } from "./degeneration.ts";

const REFERENCE = "Il a vu le port de la ville.";

it.each([
  ["Il a vu le port de la ville, le port de la ville.", true],
  ["Il a vu le port. Il a vu la ville.", true],
  ["Il a vu le port, le port et le port.", true],
  ["Il a vu le port de la ville de la côte.", false],
  ["Il a vu le port… … … … … …", false],
  ["Il a vu le port et et et et et la ville.", false],
  ["", false],
])("%s", (hypothesis, degenerate) => {
  expect(isDegenerate(hypothesis, REFERENCE, "fr")).toBe(degenerate);
});

it("allows what the reference repeats too, but not what it says once", () => {
  const hypothesis = "Il a vu le port. Il a vu la ville.";
  expect(isDegenerate(hypothesis, "Il a vu un port, et il a vu une ville.", "fr")).toBe(false);
  expect(isDegenerate(hypothesis, "Il a vu un port et une ville.", "fr")).toBe(true);
});
