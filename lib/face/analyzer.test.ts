import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../testing/cli.ts";
import { tinyExpected, tinyFolder } from "../../testing/tiny-models.ts";
import { UserError } from "../base/errors.ts";
import { corpusOfRows } from "../corpus/corpus.ts";
import { addPack, openAnalyzer, openTranslator } from "../index.ts";
import { parseMask } from "../model/mask.ts";
import { ModelFolder } from "../model/node/model-folder.ts";
import { runStudy } from "../study/run.ts";
import { ORDINARY_TEXT } from "../text/english/ordinary-text.ts";

const models = new ModelFolder(join(scratchFolder(afterAll), "models"));
const options = { model: "tiny-t5", precision: "fp32", models };
const pair = { clean: "She ate an apple.", noisy: "She ate a apple." };
const sentences = ORDINARY_TEXT.trim().split("\n").slice(0, 60);
let analyzer;
beforeAll(async () => {
  await addPack(tinyFolder("tiny-t5"), options);
  analyzer = await openAnalyzer(options);
});

it("gives the hidden states that PyTorch does", async () => {
  const { noisy, mask, ids, states } = (await tinyExpected("tiny-t5")).cases.at(-1);
  const ours = await analyzer.states(noisy, { mask });
  expect(ours.ids).toEqual(ids);
  expect(ours.states.map((tokens) => tokens.map((values) => [...values]))).toEqual(
    states.map((tokens) => tokens.map((values) => values.map((value) => expect.closeTo(value, 2)))),
  );
  await expect(analyzer.states(noisy, { mask: parseMask("9.1") })).rejects.toThrow("no head 9.1");
});

it("translates one text or many, as a translator does", async () => {
  const [text, mask] = [pair.noisy, parseMask("1.1,1.2,2.1")];
  const [plain, masked] = await (await openTranslator(analyzer.setup, options)).translate([{ text }, { text, mask }]);
  expect(masked).not.toEqual(plain);
  expect((await analyzer.translate(text)).ids).toEqual(plain.ids);
  expect((await analyzer.translate([text], { mask })).map(({ ids }) => ids)).toEqual([masked.ids]);
});

it("studies a list of sentences and pairs as runStudy does, and loads the decoder for a search", async () => {
  const rows = [...sentences.slice(0, 4), pair];
  expect(await analyzer.study(rows)).toEqual(await runStudy(analyzer.setup, await corpusOfRows(rows)));
  expect((await analyzer.study(sentences.slice(0, 2), { errors: ["morpheus"] })).settings.beams).toBe(1);
});

it.each([
  ["a path", "corpus.txt", {}, "openCorpus"],
  ["an unknown type", sentences, { errors: ["verbs"] }, "no error type “verbs”"],
  ["no type", sentences, { errors: [] }, "errors"],
  ["half a pair", [pair, { clean: "A cat sat." }], {}, "1: give a sentence"],
  [
    "French",
    ["Les enfants jouent avec leurs amis dans le jardin de la maison."].flatMap((text) => Array(30).fill(text)),
    {},
    "French",
  ],
])("refuses to study %s", async (_, corpus, request, cause) => {
  const refusal = await analyzer.study(corpus, request).catch((error) => error);
  expect(refusal).toBeInstanceOf(UserError);
  expect(refusal.message).toContain(cause);
});

it("trains probes, uses them, and opens with them again from JSON", async () => {
  expect((await analyzer.analyze(pair)).probes).toEqual({});
  const file = JSON.parse(JSON.stringify(await analyzer.trainProbes(sentences, { errors: ["article"], epochs: 2 })));
  const { probes } = await analyzer.analyze(pair);
  expect(Object.keys(probes)).toEqual(["article"]);
  expect((await (await openAnalyzer({ ...options, probes: file })).analyze(pair)).probes).toEqual(probes);
  await expect(openAnalyzer({ ...options, probes: file, target: "fr" })).rejects.toThrow("trained for en-de");
});

it("names the slips of a program that has no types", async () => {
  const other = await openAnalyzer(options);
  for (const [call, cause] of [
    [() => other.analyze({ clean: "A cat." }), "noisy"],
    [() => other.analyze({ ...pair, mask: "3.1" }), "parseMask"],
    [() => other.translate(), "The text"],
    [() => other.trainProbes(sentences, { epochs: 0 }), "epochs"],
    [() => openAnalyzer({ ...options, precision: "fp16" }), "precision"],
    [() => openAnalyzer({ ...options, probes: '{"version":1}' }), "probes"],
    [() => other.release().then(() => other.analyze(pair)), "released"],
  ]) {
    await expect(call()).rejects.toMatchObject({ name: "UserError", message: expect.stringContaining(cause) });
  }
});
