import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { sum } from "../../base/arrays.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { modelFiles } from "../../site/node/site.ts";
import { openCheckpoint } from "../checkpoint/node/checkpoint-folder.ts";
import { decoderFiles } from "../pack/decoder-manifest.ts";
import { decoderPath, filePath, MODELS_MOUNT } from "../pack/layout.ts";
import { allFiles } from "../pack/manifest.ts";
import { addPack } from "./add-pack.ts";
import { readCatalog } from "./catalog.ts";
import { ModelFolder } from "./model-folder.ts";
import { openTranslator } from "./open-translator.ts";
import { nodeRuntime } from "./runtime.ts";

const decodersOf = async (models) => (await readCatalog(models)).models[0].decoders;

async function packWithoutDecoder() {
  const [folder, models] = [scratchFolder(onTestFinished), new ModelFolder(scratchFolder(onTestFinished))];
  cpSync(tinyFolder("tiny-t5"), folder, { recursive: true });
  await addPack(folder, { models, id: "old" });
  rmSync(join(models.root, decoderPath("old", "int8")));
  expect(await decodersOf(models)).toEqual([]);
  return { folder, models };
}

it("gives a pack its missing decoder on next use, and then serves it", async () => {
  const { models } = await packWithoutDecoder();
  await openSetup({ model: "old", models });
  expect(await decodersOf(models)).toEqual(["int8"]);
  const paths = [
    decoderPath("old", "int8"),
    ...decoderFiles(await models.decoderManifest("old", "int8")).map(filePath),
  ];
  expect([...(await modelFiles(models)).keys()]).toEqual(
    expect.arrayContaining(paths.map((path) => MODELS_MOUNT + path)),
  );
});

it("opens such a pack when its checkpoint is gone, and says why it cannot translate", async () => {
  const { folder, models } = await packWithoutDecoder();
  rmSync(folder, { recursive: true });
  const setup = await openSetup({ model: "old", models });
  await expect(openTranslator(setup, { models })).rejects.toThrow(
    /no decoder yet.*changed or is gone.*option "id" set to old/,
  );
  await addPack(tinyFolder("tiny-t5"), { models, id: "old" });
  expect(await decodersOf(models)).toEqual(["int8"]);
});

it("builds the pack of an encoder that was saved alone", async () => {
  const models = new ModelFolder(scratchFolder(onTestFinished));
  const whole = await openCheckpoint(tinyFolder("tiny-t5"), "t5", "1");
  const tensors = new Map([...whole.tensors].filter(([name]) => !name.startsWith("decoder.")));
  await models.add({ ...whole, tensors }, { id: "half", precision: "int8", runtime: await nodeRuntime() });
  expect([models.ids(), await decodersOf(models)]).toEqual([["half"], []]);
});

it("shares t5-small's table with its encoder, and takes its settings for translation", async () => {
  const models = new ModelFolder();
  const [pack, decoder] = [await models.manifest("t5-small", "int8"), await models.decoderManifest("t5-small", "int8")];
  expect([decoder.embeddings, decoder.output.table]).toEqual([pack.embeddings, pack.embeddings]);
  expect(sum(allFiles(pack).map(({ bytes }) => bytes))).toBeLessThan(40e6);
  expect(decoder.generationByTarget.fr).toMatchObject({ beams: 4, maxLength: 300, earlyStopping: true });
});
