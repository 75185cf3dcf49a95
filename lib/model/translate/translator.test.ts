import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { openAnalyzer } from "../../face/node/open.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { addPack } from "../node/add-pack.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { openTranslator } from "../node/open-translator.ts";
import { loadDecoder } from "./load.ts";
import { toTranslation } from "./translation.ts";

const models = new ModelFolder(scratchFolder(afterAll));
const requests = ["Thanks!", "He put three books on it.", "A frog."].map((text) => ({ text }));

async function open(model, precision = "int8") {
  await addPack(tinyFolder(model), { models, precision });
  return openTranslator(await openSetup({ model, models, precision }), { models });
}

let translator;
beforeAll(async () => {
  translator = await open("tiny-marian");
});

it("gives a word the product of its subwords' probabilities, and a bare space to the word after it", () => {
  const pieces = ["", " Ein", " ", "Apf", "el", ".", ""];
  const hypothesis = { ids: [9, 0, 1, 2, 3, 4, 5, 6], probabilities: [0.1, 0.9, 0.5, 0.5, 0.25, 0.7, 0.1], cut: false };
  expect(toTranslation(hypothesis, (ids) => ids.map((id) => pieces[id]), "de")).toMatchObject({
    text: "Ein Apfel.",
    words: [
      { text: "Ein", start: 0, end: 3, probability: 0.9 },
      { text: "Apfel", start: 4, end: 9, probability: 0.0625 },
      { text: ".", start: 9, end: 10, probability: 0.7 },
    ],
  });
});

it("has nearly the same probabilities at 8 bits", async () => {
  const exact = await open("tiny-marian", "fp32");
  const [[a], [b]] = await Promise.all([translator, exact].map((one) => one.translate([requests[1]], { beams: 1 })));
  expect(a.ids).toEqual(b.ids);
  const perToken = ({ words, ids }) => words.map(({ probability }) => Math.log(probability) / ids.length);
  expect(largestDifference(perToken(a), perToken(b))).toBeLessThan(0.05);
});

it("streams a token a step, and lets another translation run between steps", async () => {
  const partials = [];
  let between;
  const [translation] = await translator.translate([requests[1]], {
    onPartial: (_, soFar) => partials.push(soFar),
    async onStep() {
      if (partials.length === 3) [between] = await translator.translate([requests[1]]);
    },
  });
  expect(partials.map(({ ids }) => ids.length)).toEqual(translation.ids.map((_, index) => index + 1));
  expect([partials.at(-1), between]).toEqual([translation, translation]);
});

it("stops at an abort, with its reason", async () => {
  const control = new AbortController();
  let steps = 0;
  const onStep = () => void (++steps === 2 && control.abort("typed"));
  await expect(translator.translate(requests, { signal: control.signal, onStep })).rejects.toBe("typed");
  expect(steps).toBe(2);
});

it("keeps the order of more requests than one batch holds", async () => {
  const t5 = await open("tiny-flan-t5");
  const alone = [];
  for (const request of requests) alone.push((await t5.translate([request]))[0].ids);
  expect(new Set(alone.map(String)).size).toBeGreaterThan(1);
  const many = await t5.translate(Array(100).fill(requests).flat());
  expect(many.map(({ ids }) => ids)).toEqual(Array(100).fill(alone).flat());
  expect(await t5.translate([])).toEqual([]);
});

it("marks as cut a translation whose end was forced", async () => {
  const [{ ids, cut }] = await translator.translate([requests[0]]);
  expect([ids.length, ids.at(-1), cut]).toEqual([23, 0, true]);
});

it.each([
  [[{ text: " " }], {}, "The sentence is empty."],
  [[requests[0], { text: "a ".repeat(300) }], {}, /Sentence 2 has 301 tokens.*limit is 256/],
  [[{ text: "a", mask: [{ layer: 3, head: 1 }] }], {}, "There is no head 3.1"],
  [requests, { beams: 0 }, "from 1 to 100"],
])("refuses a bad request (%#)", async (bad, options, message) => {
  const refusal = translator.translate(bad, options);
  await expect(refusal).rejects.toThrow(message);
  await expect(refusal).rejects.toHaveProperty("name", "UserError");
});

it.each([
  ["a hundredth, with fp32 inputs", "float", 1.01],
  ["a seventh, with inputs that are rounded to bytes", undefined, 1.15],
])("passes the self-check on WASM, and fails it when an output is off by %s", async (_, arithmetic, factor) => {
  const { InferenceSession, Tensor } = await import("onnxruntime-web");
  const runtime = {
    backend: "wasm",
    arithmetic,
    InferenceSession,
    Tensor,
    sessionOptions: { executionProviders: ["wasm"] },
  };
  const manifest = await models.decoderManifest("tiny-marian", "int8");
  await (await loadDecoder(manifest, models.read, runtime)).release();
  const selfCheck = manifest.selfCheck.map((values) => values.map((value) => value * factor));
  await expect(loadDecoder({ ...manifest, selfCheck }, models.read, runtime)).rejects.toThrow("wrong numbers");
});

it.each([1, 4])(
  "gives a sentence the very same probabilities alone and among others, at 8 bits with %i beams",
  async (beams) => {
    const analyzer = await openAnalyzer();
    const texts = [
      "We waited a hour for the bus.",
      "Yes.",
      "The committee met in a small room on the third floor of the old library, and rejected both proposals.",
    ];
    const together = await analyzer.translate(texts, { beams });
    for (const [index, text] of texts.entries())
      expect(await analyzer.translate(text, { beams })).toEqual(together[index]);
  },
);
