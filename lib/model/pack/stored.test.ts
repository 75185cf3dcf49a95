import { expect, it } from "vitest";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyExpected } from "../../../testing/tiny-models.ts";
import { openAnalyzer } from "../../face/node/open.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { openTranslator } from "../node/open-translator.ts";
import { parseManifest } from "./manifest.ts";

// A model folder as the first release wrote it. Never write it again: users have folders like it.
const models = new ModelFolder("fixtures/stored/models-v1");

it("runs a pack, its decoder and its probes of format 1", async () => {
  const [expected] = (await tinyExpected("tiny-marian")).cases;
  const analyzer = await openAnalyzer({ model: "tiny-marian", models });
  const { ids, errors, probes } = await analyzer.analyze(expected);
  expect(ids).toEqual(expected.ids);
  expect(largestDifference(errors[0].distance, expected.distance)).toBeLessThan(0.02);
  expect(probes.article).toHaveLength(3);
  const translator = await openTranslator(analyzer.setup, { models });
  expect((await translator.translate([{ text: expected.clean }]))[0].words.length).toBeGreaterThan(0);
});

it("tells a later format from a damaged one", async () => {
  const manifest = await models.manifest("tiny-marian", "int8");
  expect(() => parseManifest({ ...manifest, version: 3 })).toThrow("Update Errata");
  expect(() => parseManifest({ ...manifest, layers: null })).toThrow("cannot be read: layers");
});

it("runs a pack and its decoder of format 2", async () => {
  const [expected] = (await tinyExpected("tiny-marian")).cases;
  const analyzer = await openAnalyzer({ model: "tiny-marian", models: new ModelFolder("fixtures/stored/models-v2") });
  expect(analyzer.setup.model.encoder.roundsInputs).toBe(true);
  const { errors } = await analyzer.analyze(expected);
  expect(largestDifference(errors[0].distance, expected.distance)).toBeLessThan(0.02);
  expect((await analyzer.translate(expected.clean)).words.length).toBeGreaterThan(0);
});
