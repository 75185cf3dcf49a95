import { afterAll, describe, expect, it } from "vitest";
import { scratchFolder } from "../../../../testing/cli.ts";
import { largestDifference } from "../../../../testing/numbers.ts";
import { TINY_MODELS, tinyExpected, tinyFolder } from "../../../../testing/tiny-models.ts";
import { openAnalyzer } from "../../../face/node/open.ts";
import { openSetup } from "../../../sentence/node/open.ts";
import { compareWithReference } from "../../../sentence/reference.ts";
import { readTensor } from "../../checkpoint/checkpoint.ts";
import { openCheckpoint } from "../../checkpoint/node/checkpoint-folder.ts";
import { addPack } from "../../node/add-pack.ts";
import { readCatalog } from "../../node/catalog.ts";
import { ModelFolder } from "../../node/model-folder.ts";
import { chooseTask } from "../../task.ts";
import { blueprintOf } from "./index.ts";
import { M2M100_TAGS, MBART50_TAGS, NLLB_TAGS } from "./shared/language-tags.ts";
import { manyToMany, numberedFrom } from "./shared/languages.ts";

const models = new ModelFolder(scratchFolder(afterAll));
const open = (name) => openCheckpoint(tinyFolder(name), name, "1");
const json = (value) => Buffer.from(JSON.stringify(value));

function withFiles(checkpoint, files) {
  const hasFile = (name) => (name in files ? files[name] !== null : checkpoint.hasFile(name));
  return { ...checkpoint, hasFile, readFile: async (name) => files[name] ?? checkpoint.readFile(name) };
}

describe.each(TINY_MODELS)("%s", (name) => {
  async function differencesAt(precision) {
    await addPack(tinyFolder(name), { models, precision });
    const { model, task } = await openSetup({ model: name, models, precision });
    const { cases } = await tinyExpected(name);
    const results = [];
    for (const reference of cases) results.push((await compareWithReference(model, task, reference)).differences);
    expect(results.filter(Boolean)).toHaveLength(2);
    return results;
  }

  it("gives PyTorch's ids, states, attention and sweep at fp32", async () => {
    for (const [measure, value] of (await differencesAt("fp32")).flatMap(Object.entries)) {
      expect(value, measure).toBeLessThan(1e-4);
    }
  });

  it("gives its distances within 0.02 at 8 bits", async () => {
    for (const { distance } of await differencesAt("int8")) expect(distance).toBeLessThan(0.02);
  });
});

it("refuses a sentence past the model's last position", async () => {
  await addPack(tinyFolder("tiny-bart"), { models });
  const analyzer = await openAnalyzer({ model: "tiny-bart", models });
  const sentence = (words) => `a${" a".repeat(words - 1)}`;
  const { ids, errors } = await analyzer.analyze({ clean: `${sentence(93)} the`, noisy: sentence(94) });
  expect([ids.length, errors[0].distance.every(Number.isFinite)]).toEqual([96, true]);
  expect(() => analyzer.read(sentence(95), "It")).toThrow("It has 97 tokens, special ones included; the limit is 96.");
});

describe("languages", () => {
  it.each([
    [M2M100_TAGS, 128004, [128022, 128028, 128020, 128023, 128045, 128067]],
    [NLLB_TAGS, 256001, [256047, 256057, 256042, 256161, 256077, 256127]],
    [MBART50_TAGS, 250001, [250004, 250008, 250003, 250005, 250011, 250019]],
  ])("gives the real models' tags their ids (%#)", (tags, first, ids) => {
    const { sources } = manyToMany(numberedFrom(first, tags), 2);
    expect(["en", "fr", "de", "es", "it", "nl"].flatMap((code) => sources[code])).toEqual(ids);
    expect(Object.keys(sources)).toHaveLength(tags.length);
  });

  it("takes a plain code or the checkpoint's tag, and names what it cannot take", () => {
    const choose = (wanted) => chooseTask({ id: "nllb", framing: manyToMany(numberedFrom(1, NLLB_TAGS), 2) }, wanted);
    expect(choose({})).toEqual({ source: "en", target: "de" });
    expect(choose({ source: "fra_Latn", target: "ES" })).toEqual({ source: "fr", target: "es" });
    expect(choose({ target: "zho_Hant" }).target).toBe("zho_Hant");
    expect(() => choose({ source: "de" })).toThrow(/cannot analyse German.*Choose the source en or fr/);
    expect(() => choose({ source: "xx" })).toThrow('no source language "xx". It has: en, fr.');
    expect(() => choose({ target: "constructor" })).toThrow('no target language "constructor"');
  });

  it.each([
    [NLLB_TAGS, "tl", "tgl"],
    [NLLB_TAGS, "fil", "tgl"],
    [M2M100_TAGS, "tgl", "tl"],
    [MBART50_TAGS, "deu", "de"],
    [["en", "vie_Hani", "vie"], "vi", "vie"],
    [NLLB_TAGS, "zh", null],
    [NLLB_TAGS, "srp_Latn", null],
  ])("takes another code for a language, but never guesses a script (%#)", (tags, target, found) => {
    const choose = () => chooseTask({ id: "many", framing: manyToMany(numberedFrom(1, tags), 2) }, { target });
    if (found) expect(choose().target).toBe(found);
    else expect(choose).toThrow(`no target language "${target}"`);
  });

  it("lists only sources with a tagger, and makes the added target the default", async () => {
    await addPack(tinyFolder("tiny-mbart"), { models, id: "spanish", target: "es_XX" });
    const [{ sources, targets }] = (await readCatalog(models, ["spanish"])).models;
    expect([sources, targets[0], targets.length]).toEqual([["en", "fr"], "es", 52]);
  });

  it("finds Marian's in its settings, its name or the flags", async () => {
    const bare = withFiles(await open("tiny-marian"), { "tokenizer_config.json": null });
    const pairOf = async (checkpoint, languages = {}) => {
      const { sources, targets } = (await blueprintOf(checkpoint, languages)).framing;
      return `${Object.keys(sources)}-${Object.keys(targets)}`;
    };
    expect(await pairOf(await open("tiny-marian"))).toBe("en-de");
    expect(await pairOf({ ...bare, name: "someone/opus-mt-fr-es-tuned" })).toBe("fr-es");
    expect(await pairOf(bare, { source: "en", target: "it" })).toBe("en-it");
    await expect(pairOf(bare)).rejects.toThrow("Give its code with --source");
    await expect(pairOf({ ...bare, name: "opus-mt-de-en" })).rejects.toThrow("cannot analyse German");
  });

  it("starts with the target's token where Marian has several", async () => {
    const vocabulary = json({ "</s>": 0, "<unk>": 1, ">>fra<<": 2, ">>spa<<": 3 });
    const { framing } = await blueprintOf(withFiles(await open("tiny-marian"), { "vocab.json": vocabulary }), {});
    expect(framing.targets).toEqual({ es: [3], fr: [2] });
  });

  it.each([
    [{ target_lang: "ara" }, "mine", {}, 4],
    [{ target_lang: "zho" }, "mine", {}, 5],
    [{}, "opus-mt-tc-big-en-ar", {}, 4],
    [{ target_lang: "ara" }, "mine", { target: "acm" }, 2],
    [{ target_lang: "sem" }, "mine", {}, 3],
  ])("of those, defaults to Marian's own target: %j, %s, %j", async (settings, name, languages, id) => {
    const tags = { ">>acm<<": 2, ">>fra<<": 3, ">>ara<<": 4, ">>cmn_Hans<<": 5, ">>cmn_Hant<<": 6 };
    const checkpoint = withFiles(await open("tiny-marian"), {
      "vocab.json": json({ "</s>": 0, "<unk>": 1, ...tags }),
      "tokenizer_config.json": json({ source_lang: "eng", ...settings }),
    });
    const { framing } = await blueprintOf({ ...checkpoint, name }, languages);
    expect(framing.targets[chooseTask({ id: name, framing }, {}).target]).toEqual([id]);
  });
});

it("computes the positions that Marian stores, and prefers stored ones", async () => {
  const checkpoint = await open("tiny-marian");
  const name = "model.encoder.embed_positions.weight";
  const positions = async () => (await readTensor((await blueprintOf(checkpoint, {})).positions.absolute)).data;
  const stored = await positions();
  checkpoint.tensors.set(name, { shape: [256, 32], read: async (_, count) => new Float32Array(count).fill(7) });
  expect(new Set(await positions())).toEqual(new Set([7]));
  checkpoint.tensors.delete(name);
  expect(largestDifference(await positions(), stored)).toBeLessThan(1e-6);
});

it("finds the embeddings under the decoder's name alone, as in bart-large-cnn", async () => {
  const checkpoint = await open("tiny-bart");
  const table = checkpoint.tensors.get("model.shared.weight");
  checkpoint.tensors.delete("model.shared.weight");
  checkpoint.tensors.set("model.decoder.embed_tokens.weight", table);
  expect((await blueprintOf(checkpoint, {})).embeddings).toBe(table);
});

it.each([
  ["tiny-bart", { model_type: "mamba" }, {}, /"mamba" model.*marian, m2m_100/],
  ["tiny-bart", { encoder_layers: 3 }, {}, /lacks the tensor model.encoder.layers.2/],
  ["tiny-bart", { encoder_ffn_dim: 128 }, {}, /fc1.weight has shape \[64,32\], but config.json implies \[128,32\]/],
  ["tiny-bart", { activation_function: "mish" }, {}, /activation_function/],
  ["tiny-bart", {}, { "merges.txt": null, "tokenizer.json": null }, /lacks the tokenizer file merges.txt/],
  ["tiny-bart", {}, { "vocab.json": json({ "<unk>": 3, big: 999 }) }, /has 1000 ids.*embeddings for 420/],
  ["tiny-t5", {}, { "spiece.model": Buffer.from("version 1") }, /tokenizer file/],
  ["tiny-mbart", { vocab_size: 327 }, {}, /Choose an mBART-50 model/],
  ["tiny-nllb", {}, { "tokenizer_config.json": json({ legacy_behaviour: true }) }, /legacy_behaviour/],
])("refuses %s with %j (%#)", async (name, config, files, message) => {
  const checkpoint = withFiles(await open(name), files);
  const changed = { ...checkpoint, config: { ...checkpoint.config, ...config } };
  await expect(blueprintOf(changed, {})).rejects.toMatchObject({
    name: "UserError",
    message: expect.stringMatching(message),
  });
});
