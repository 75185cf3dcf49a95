import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { largestDifference } from "../../testing/numbers.ts";
import { TINY_CAUSAL_MODELS, tinyFolder } from "../../testing/tiny-models.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { parseMask } from "../model/mask.ts";
import { addPack } from "../model/node/add-pack.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { gridOf, TRACE_MAPS } from "./trace.ts";

// The expected values are written by training/errata_training/fixtures/traces.py.
describe.each(TINY_CAUSAL_MODELS)("%s", (name) => {
  const models = new ModelFolder(scratchFolder(afterAll));
  const cases = JSON.parse(readFileSync(`fixtures/traces/${name}.json`, "utf8")).map(
    ({ clean, noisy, mask, ...expected }) => ({ request: { clean, noisy, mask: parseMask(mask) }, expected }),
  );
  let exact, rounded;
  beforeAll(async () => {
    for (const precision of ["fp32", "int8"] as const) await addPack(tinyFolder(name), { models, precision });
    exact = await openAnalyzer({ model: name, models, precision: "fp32" });
    rounded = await openAnalyzer({ model: name, models });
  });

  it("gives PyTorch's damage and maps at fp32, with a mask and with two errors", async () => {
    for (const { request, expected } of cases) {
      const trace = await exact.trace(request);
      expect(Math.abs(trace.damage - expected.damage)).toBeLessThan(1e-4);
      for (const map of TRACE_MAPS)
        expect(largestDifference(gridOf(trace, map), expected[map]), map).toBeLessThan(1e-4);
    }
  });

  it("gives them within a tenth of the damage at 8 bits", async () => {
    for (const { request, expected } of cases) {
      const trace = await rounded.trace(request);
      for (const map of TRACE_MAPS)
        expect(largestDifference(gridOf(trace, map), expected[map]), map).toBeLessThan(0.1 * expected.damage);
    }
  });

  it("gives its surprisals, what it expected, and the distance at the next word", async () => {
    for (const { request, expected } of cases) {
      const { surprisal, errors } = await exact.analyze({ ...request, maskBoth: true, after: 1 });
      for (const side of ["clean", "noisy"])
        expect(largestDifference(surprisal[side], expected.surprisal[side]), side).toBeLessThan(1e-4);
      expect(largestDifference(errors[0].distance, expected.nextDistance)).toBeLessThan(1e-4);
      const likeliest = errors[0].expected.slice(0, 3).map(({ probability }) => probability);
      expect(largestDifference(likeliest, expected.expected)).toBeLessThan(1e-5);
    }
  });

  it("goes on from each sentence as PyTorch does", async () => {
    let compared = 0;
    for (const { request, expected } of cases) {
      const continued = await exact.continue({ ...request, maskBoth: true });
      for (const side of ["clean", "noisy"]) {
        // Ours stops at the end of a sentence or a line, and PyTorch's after so many tokens.
        const ids = continued[side].ids.slice(0, expected.continued[side].length);
        expect(ids).toEqual(expected.continued[side].slice(0, ids.length));
        compared += ids.length;
      }
    }
    expect(compared).toBeGreaterThan(20);
  });
});
