import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { largestDifference } from "../../testing/numbers.ts";
import { openAnalyzer } from "../face/node/open.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { PRECISIONS } from "../model/pack/manifest.ts";

// These download nothing. Each runs once `errata add` has built its model at both precisions.
for (const model of ["distilgpt2", "SmolLM2-135M", "bert-base-cased"]) {
  const models = new ModelFolder();
  const isHere = models.ids().includes(model) && models.precisions(model).length === PRECISIONS.length;
  const { cases } = JSON.parse(readFileSync(`fixtures/${model}.golden.json`, "utf8"));

  describe.skipIf(!isHere)(model, () => {
    let exact, rounded;
    beforeAll(async () => {
      exact = await openAnalyzer({ model, precision: "fp32", probes: false });
      rounded = await openAnalyzer({ model, probes: false });
    });
    afterAll(() => Promise.all([exact?.release(), rounded?.release()]));

    it.each(cases)("gives PyTorch's numbers for $noisy at fp32", async ({ clean, noisy, ...expected }) => {
      const { ids, errors, surprisal } = await exact.analyze({ clean, noisy, controlled: null });
      expect([ids, errors.map(({ word }) => word)]).toEqual([expected.ids, [expected.errorWord]]);
      const [{ distance, robustness }] = errors;
      expect(largestDifference(distance, expected.distance)).toBeLessThan(1e-4);
      const inLayers = expected.layers.map((layer) => robustness[layer - 1]);
      expect(largestDifference(inLayers, expected.robustness)).toBeLessThan(1e-4);
      expect(surprisal === undefined).toBe(expected.surprisal === undefined);
      for (const side in expected.surprisal)
        expect(largestDifference(surprisal[side], expected.surprisal[side]), side).toBeLessThan(0.001);
    });

    it.each(cases)("keeps the standardised distance of $noisy within 0.02 at 8 bits", async ({ clean, noisy }) => {
      const distanceBy = async (analyzer) =>
        (await analyzer.analyze({ clean, noisy, controlled: null })).errors[0].standardised.distance;
      expect(largestDifference(await distanceBy(rounded), await distanceBy(exact))).toBeLessThan(0.02);
    });

    if (cases[0].surprisal) {
      it.each(cases)(
        "keeps each surprisal of $noisy within half a nat at 8 bits",
        async ({ clean, noisy, surprisal }) => {
          const ours = (await rounded.analyze({ clean, noisy, controlled: null })).surprisal;
          expect(largestDifference(ours.noisy, surprisal.noisy)).toBeLessThan(0.5);
        },
      );
    }
  });
}
