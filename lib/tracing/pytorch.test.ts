import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import golden from "../../fixtures/t5-small.tracing.json";
import { scratchFolder } from "../../testing/cli.ts";
import { largestDifference } from "../../testing/numbers.ts";
import { TINY_MODELS, tinyFolder } from "../../testing/tiny-models.ts";
import { mean } from "../base/arrays.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import { addPack } from "../model/node/add-pack.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { shareNoiseOf } from "./noise.ts";
import { gridOf, TRACE_MAPS } from "./trace.ts";

describe("t5-small", () => {
  let exact, rounded;
  beforeAll(async () => {
    [exact, rounded] = [await openAnalyzer({ precision: "fp32" }), await openAnalyzer()];
  });
  const traceBy = (analyzer, { clean, noisy }) =>
    analyzer.trace({ clean, noisy, controlled: null }, { maps: ["words", "knockouts"] });

  it.each(golden.cases)("traces $noisy as PyTorch does at fp32", async (expected) => {
    const trace = await traceBy(exact, expected);
    expect([trace.output, trace.errors[0].noisy]).toEqual([expected.output, expected.errorWord]);
    for (const name of ["damage", "patched", "knockedOut"])
      expect(largestDifference(trace[name], expected[name]), name).toBeLessThan(0.001);
  });

  // Unanchored, the first pair's cells are off by over a quarter of its damage.
  it.each(golden.cases.slice(0, 2))("traces $noisy within the stated noise at 8 bits", async (expected) => {
    const trace = await traceBy(rounded, expected);
    expect(Math.abs(trace.damage / expected.damage - 1)).toBeLessThan(0.08);
    const shares = ({ damage, patched, knockedOut }) => [patched, knockedOut].flat(2).map((left) => left / damage);
    const errors = shares(trace)
      .map((share, cell) => Math.abs(share - shares(expected)[cell]))
      .sort((a, b) => a - b);
    expect(errors.at(-3)).toBeLessThan(shareNoiseOf(trace.damage, "int8"));
  });
});

// The expected values are written by training/errata_training/fixtures/traces.py.
describe.each(TINY_MODELS)("%s", (name) => {
  const models = new ModelFolder(scratchFolder(afterAll));

  it("gives PyTorch's damage, maps and cross-attention at fp32, with and without a mask", async () => {
    await addPack(tinyFolder(name), { models, precision: "fp32" });
    const analyzer = await openAnalyzer({ model: name, models, precision: "fp32" });
    for (const { clean, noisy, mask, ...expected } of JSON.parse(
      readFileSync(`fixtures/traces/${name}.json`, "utf8"),
    )) {
      const trace = await analyzer.trace({ clean, noisy, mask: parseMask(mask) });
      expect(trace.output).toEqual(expected.output);
      // A random model's damage can be small, and must not pass for that reason.
      const within = Math.min(0.001, 0.01 * expected.damage);
      expect(Math.abs(trace.damage - expected.damage)).toBeLessThan(within);
      for (const map of TRACE_MAPS)
        expect(largestDifference(gridOf(trace, map), expected[map]), map).toBeLessThan(within);
      const byWord = expected.attention.map((steps) =>
        trace.targetWords.map((word) => mean(word.steps.map((step) => steps[step]))),
      );
      expect(largestDifference(trace.errors[0].attention.noisy, byWord)).toBeLessThan(1e-4);
    }
  });
});
