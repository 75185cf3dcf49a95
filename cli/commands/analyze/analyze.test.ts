import { expect, it } from "vitest";
import { errata } from "../../../testing/cli.ts";

const pair = ["--clean", "She ate an apple in the garden.", "--noisy", "She ate a apple in the garden."];

it("prints a readable report", async () => {
  const { status, stdout } = await errata(["analyze", ...pair, "--mask", "3.5"]);
  expect(status).toBe(0);
  for (const part of ["Repaired", "standardised", "control “my”", "specific gain", "› DET   a", "recall", "unmasked"])
    expect(stdout).toContain(part);
});

it("prints the paper's measures when asked, and takes a control", async () => {
  const { stdout } = await errata(["analyze", ...pair, "--as-published", "--control", "one"]);
  for (const part of ["from 0.92 to 0.07", "as published", "control “one”", "test F1", "final norm"])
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
  const { words, probes, calibratedProbes, errors } = JSON.parse(stdout);
  const shape = (grid) => [grid.length, grid[0].length];
  expect(words[2]).toMatchObject({ text: "the", tag: "DET" });
  expect([probes.article, probes.nounnum, probes.prep].map(shape)).toEqual([
    [7, 5],
    [7, 5],
    [7, 5],
  ]);
  expect(shape(calibratedProbes.article)).toEqual([7, 5]);
  expect(shape(errors[0].standardised.gain)).toEqual([6, 8]);
  expect(errors[0].controls[0]).toMatchObject({ text: "this", distance: { length: 7 } });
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
