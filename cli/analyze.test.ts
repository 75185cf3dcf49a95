import { expect, it } from "vitest";
import { errata } from "../lib/testing/cli.ts";

const pair = ["--clean", "She ate an apple in the garden.", "--noisy", "She ate a apple in the garden."];

it("prints a readable report", async () => {
  const { status, stdout } = await errata(["analyze", ...pair, "--mask", "3.5"]);
  expect(status).toBe(0);
  for (const part of ["falls from 0.92", "› DET   a", "test F1", "unmasked", "Robustness", "final norm"])
    expect(stdout).toContain(part);
});

it("prints JSON of the documented shape, with an injected error", async () => {
  const { stdout } = await errata([
    "analyze",
    "--clean",
    "He bought a bicycle.",
    "--error",
    "article",
    "--target",
    "fr",
    "--json",
  ]);
  const { words, probes, errors } = JSON.parse(stdout);
  const shape = (grid) => [grid.length, grid[0].length];
  expect(words[2]).toMatchObject({ text: "the", tag: "DET" });
  expect([probes.article, probes.nounnum, probes.prep].map(shape)).toEqual([
    [7, 5],
    [7, 5],
    [7, 5],
  ]);
  const [{ word, distance, influence, robustness, attention }] = errors;
  expect([word, distance.length, ...[influence, robustness, attention].map(shape)]).toEqual([
    2,
    7,
    [6, 8],
    [6, 8],
    [6, 5],
  ]);
});

it.each([
  [["--model", "nope"], 'no model "nope"'],
  [["--mask", "7.1"], "no head 7.1"],
  [["--mask", "three"], '"three" is not a head'],
  [["--target", "xx"], "It has: de, fr, ro"],
  [["--probes", "mine"], 'no probes named "mine"'],
  [["--noisy", " "], "The noisy sentence is empty"],
])("names the mistake in %j, with no stack trace", async (flags, message) => {
  const { status, stdout, stderr } = await errata(["analyze", ...pair, ...flags]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("    at ");
});
