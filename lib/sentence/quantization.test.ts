import { quantile } from "d3";
import { expect, it, vi } from "vitest";
import { seededRandom } from "../base/random.ts";
import { openCorpus } from "../corpus/node/corpora.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { PAPER_TYPES } from "../noise/error-types.ts";
import { injectError } from "../noise/inject.ts";
import { nearTie } from "./readings.ts";

it.skipIf(!process.env.ERRATA_DATA)(
  "keeps to fp32 on NTREX at 8 bits, and marks the heads that it may swap",
  async () => {
    const exact = await openAnalyzer({ precision: "fp32" });
    // The page's arithmetic, which gives the same digits on every processor.
    vi.stubEnv("ERRATA_MATCH", "wasm");
    const quantized = await openAnalyzer();
    const pairs = [];
    for await (const { line, text } of (await openCorpus("ntrex")).entries()) {
      if (line > 300) break;
      const noisy = injectError(exact.read(text, "It"), PAPER_TYPES[line % 3], seededRandom(line))?.noisy;
      if (!noisy) continue;
      const request = { clean: text, noisy, controlled: null };
      pairs.push([(await exact.analyze(request)).errors[0], (await quantized.analyze(request)).errors[0]]);
    }
    for (const published of [true, false]) {
      const measured = pairs.map((pair) => pair.map((error) => (published ? error : error.standardised)));
      const distanceErrors = measured.flatMap(([truth, error]) =>
        error.distance.map((value, state) => Math.abs(value - truth.distance[state])),
      );
      /** For each layer, how far the fp32 Robustness Head lies behind the 8-bit leader. */
      const behind = measured.flatMap(([truth, error]) =>
        error.robustness.map((heads, layer) => Math.max(...heads) - heads[truth.robustnessHeads[layer] - 1]),
      );
      const swaps = behind.filter((gap) => gap > 0);
      const marked = swaps.filter((gap) => gap < nearTie({ published }));
      console.log({
        layers: behind.length,
        swaps: swaps.length,
        marked: marked.length,
        distanceError: [0.5, 0.99, 1].map((share) => quantile(distanceErrors, share)),
      });
      expect.soft(Math.max(...distanceErrors)).toBeLessThan(0.02);
      expect.soft(swaps.length / behind.length).toBeLessThanOrEqual(0.04);
      expect.soft(marked.length / swaps.length).toBeGreaterThanOrEqual(0.95);
    }
  },
  400_000,
);
