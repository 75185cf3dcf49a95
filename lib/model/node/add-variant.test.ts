import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { largestDifference } from "../../../testing/numbers.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { openAnalyzer } from "../../face/node/open.ts";
import { addPack } from "./add-pack.ts";
import { addVariant } from "./add-variant.ts";
import { ModelFolder } from "./model-folder.ts";
import { removeModel } from "./remove-model.ts";

// A training run of format 1, on tiny-t5. Never write it again: users have folders like it.
const RUN = "fixtures/stored/run-v1";
const scratch = scratchFolder(afterAll);
const models = new ModelFolder(join(scratch, "models"));

/** The adapter as peft alone would have saved it. */
function plainAdapter(name, change) {
  const folder = join(scratch, name);
  cpSync(join(RUN, "best"), folder, { recursive: true });
  rmSync(join(folder, "variant.json"));
  const config = join(folder, "adapter_config.json");
  writeFileSync(config, JSON.stringify({ ...JSON.parse(readFileSync(config, "utf8")), ...change }));
  return folder;
}

beforeAll(async () => {
  for (const name of ["tiny-t5", "tiny-flan-t5", "tiny-bart"]) await addPack(tinyFolder(name), { models });
});

it("finds a run's base, and shares with it all but the encoder's layers", async () => {
  const [base, variant] = [await models.manifest("tiny-t5", "int8"), await addVariant(RUN, { models })];
  expect(variant).toMatchObject({ id: "tiny-t5~run-v1", embeddings: base.embeddings, tokenizer: base.tokenizer });
  const decoders = await Promise.all([base, variant].map(({ id }) => models.decoderManifest(id, "int8")));
  expect(decoders[1].layers).toEqual(decoders[0].layers);

  const distance = async (name) => {
    const analyzer = await openAnalyzer({ model: "tiny-t5", variant: name, models });
    return (await analyzer.analyze({ clean: "an apple", noisy: "a apple" })).errors[0].distance;
  };
  const [before, after] = [await distance("base"), await distance("run-v1")];
  expect(after[0]).toBe(before[0]);
  expect(largestDifference(after, before)).toBeGreaterThan(0.001);
  await expect(distance("nope")).rejects.toThrow('tiny-t5 has no variant "nope". It has: base, run-v1');
  await expect(removeModel("tiny-t5", models)).rejects.toThrow("Remove its variants first");
});

it("finds a base that a run knows only by its revision", async () => {
  const folder = join(scratch, "downloaded");
  cpSync(RUN, folder, { recursive: true });
  const path = join(folder, "best", "variant.json");
  const record = JSON.parse(readFileSync(path, "utf8"));
  record.base.name = (await models.manifest("tiny-t5", "int8")).revision;
  writeFileSync(path, JSON.stringify(record));
  expect((await addVariant(folder, { models })).id).toBe("tiny-t5~downloaded");
});

it("refuses another base, and a name that other weights have", async () => {
  const doubled = plainAdapter("doubled", { lora_alpha: 32 });
  const refusals = [
    [RUN, { base: "tiny-flan-t5" }, "trained from tiny-t5, whose weights are not those of tiny-flan-t5"],
    [doubled, { base: "tiny-bart" }, "an adapter for another base"],
    [plainAdapter("foreign", { base_model_name_or_path: "someone/big" }), {}, "made from someone/big. Add that first"],
    [tinyFolder("tiny-marian"), { base: "tiny-t5" }, "its architecture is not that of tiny-t5"],
    [doubled, { variant: "Base" }, "cannot name a variant"],
  ];
  for (const [folder, options, cause] of refusals)
    await expect(addVariant(folder, { ...options, models })).rejects.toThrow(cause);
  await addVariant(doubled, { models });
  await expect(addVariant(RUN, { variant: "doubled", models })).rejects.toThrow("taken by other weights");
});
