import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { firstLines } from "../../../testing/corpus.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { TINY_MODELS, tinyFolder } from "../../../testing/tiny-models.ts";
import { corpusScores, sentenceStatistics, sumStatistics } from "../../metrics/scores.ts";
import { packagePath } from "../../node/home.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { readGeneration } from "../build/families/shared/generation.ts";
import { openCheckpointFiles } from "../checkpoint/node/checkpoint-folder.ts";
import { parseMask } from "../mask.ts";
import { addPack } from "../node/add-pack.ts";
import { ModelFolder } from "../node/model-folder.ts";
import { openTranslator } from "../node/open-translator.ts";
import { chooseTask } from "../task.ts";
import { loadDecoder } from "./load.ts";
import { toTranslation } from "./translation.ts";
import { Translator } from "./translator.ts";

// The expected values are written by training/errata_training/fixtures/translations.py.
const readExpected = (name) => JSON.parse(readFileSync(packagePath("fixtures/translations", `${name}.json`), "utf8"));
const wordProbabilities = ({ words }) => [1, ...words.map(({ probability }) => probability)];

async function expectCase(translator, decoder, texts, { mask, settings, translations }, beams?) {
  const actual = await translator.translate(
    texts.map((text) => ({ text, mask: parseMask(mask) })),
    { beams },
  );
  const what = JSON.stringify({ mask, settings });
  expect(
    actual.map(({ ids }) => ids),
    what,
  ).toEqual(translations.map(({ ids }) => ids));
  expect(
    actual.map(({ text }) => text),
    what,
  ).toEqual(translations.map(({ text }) => text));
  translations.forEach(({ ids, probabilities }, index) => {
    const expected = toTranslation(
      { ids: [0, ...ids], probabilities },
      decoder.detokenize,
      translator.setup.task.target,
    );
    const [ours, theirs] = [actual[index], expected].map((one) => wordProbabilities(one).map(Math.log));
    expect(largestDifference(ours, theirs), what).toBeLessThan(2e-3);
  });
}

describe.each(TINY_MODELS)("%s", (name) => {
  const models = new ModelFolder(scratchFolder(afterAll));
  const { texts, cases } = readExpected(name);

  it("gives transformers' ids, text and probabilities at fp32, under each generation setting", async () => {
    await addPack(tinyFolder(name), { models, precision: "fp32" });
    const setup = await openSetup({ model: name, models, precision: "fp32" });
    const decoder = await loadDecoder(
      await models.decoderManifest(name, "fp32"),
      models.read,
      setup.model.encoder.runtime,
    );
    await expectCase(new Translator(setup, decoder), decoder, texts, cases[0]);

    const files = await openCheckpointFiles(tinyFolder(name), name);
    const own = JSON.parse(new TextDecoder().decode(await files.readFile("generation_config.json")));
    for (const expected of cases.slice(1)) {
      const readFile = async () => Buffer.from(JSON.stringify({ ...own, ...expected.settings }));
      const settings = await readGeneration({ ...files, readFile }, setup.model.manifest.framing);
      const manifest = { ...decoder.manifest, ...settings };
      await expectCase(
        new Translator(setup, Object.assign(Object.create(decoder), { manifest })),
        decoder,
        texts,
        expected,
      );
    }
  });
});

describe("t5-small", () => {
  let model, decoder;
  beforeAll(async () => {
    const models = new ModelFolder();
    ({ model } = await openSetup({ precision: "fp32", probes: false }));
    decoder = await loadDecoder(await models.decoderManifest("t5-small", "fp32"), models.read, model.encoder.runtime);
  });
  afterAll(() => decoder.release());
  const into = (target) => new Translator({ model, task: chooseTask(model.manifest, { target }) }, decoder);

  it("gives transformers' ids, text and probabilities at fp32, in two languages and under a mask", async () => {
    const { texts, cases } = readExpected("t5-small");
    for (const expected of cases)
      await expectCase(into(expected.target), decoder, texts, expected, expected.settings.num_beams);
  });

  describe.skipIf(!process.env.ERRATA_DATA)("on 100 NTREX sentences", () => {
    const translate = async (translator, beams) =>
      translator.translate(
        (await firstLines("ntrex", 100)).map((text) => ({ text })),
        { beams },
      );

    it.each([1, 4])("gives transformers' ids at fp32 with %i beams", async (beams) => {
      const checksums = (await translate(into("de"), beams)).map(({ ids }) =>
        createHash("sha256").update(String(ids)).digest("hex").slice(0, 8),
      );
      expect(checksums).toEqual(readExpected("ntrex").checksumsByBeams[beams]);
    });
  });

  // On fewer sentences, one near tie that drops a clause moves BLEU by more than that.
  it.skipIf(!process.env.ERRATA_DATA)(
    "keeps BLEU within 0.5 at 8 bits, on 300 NTREX sentences",
    { timeout: 400_000 },
    async () => {
      const [texts, references] = await Promise.all(["ntrex", "ntrex-de"].map((name) => firstLines(name, 300)));
      async function bleuBy(translator) {
        const translations = await translator.translate(
          texts.map((text) => ({ text })),
          { beams: 1 },
        );
        return corpusScores(
          sumStatistics(translations.map(({ text }, line) => sentenceStatistics(text, references[line]))),
        ).bleu;
      }
      const exact = await bleuBy(into("de"));
      // The page's arithmetic, which is the same on every processor.
      vi.stubEnv("ERRATA_MATCH", "wasm");
      const quantized = await bleuBy(await openTranslator(await openSetup({ probes: false })));
      console.log({ exact, quantized });
      expect(Math.abs(quantized - exact)).toBeLessThan(0.5);
    },
  );
});
