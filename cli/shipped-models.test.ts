import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { shippedModel } from "../lib/model/checkpoint/shipped-models.ts";
import { addPack } from "../lib/model/node/add-pack.ts";
import { readCatalog } from "../lib/model/node/catalog.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { requirePack } from "../lib/model/node/require-pack.ts";
import { errata } from "../testing/cli.ts";
import { LATEST_COMMIT, type ShippedHub, shippedHub } from "../testing/shipped-hub.ts";
import { tinyFolder } from "../testing/tiny-models.ts";

const PAIR = { clean: "She ate an apple.", noisy: "She ate a apple." };
const { repository, revision } = shippedModel("distilgpt2");

let hub: ShippedHub;
let models: ModelFolder;
beforeEach(async () => {
  hub = await shippedHub(onTestFinished);
  models = new ModelFolder();
});

it("lists a model, downloads it on first use at its pinned revision, and then needs no hub", async () => {
  expect((await errata(["models"])).stdout).toMatch(
    /on first use:\n[^]*distilgpt2 +distilbert\/distilgpt2 +6 × 12 +en,fr \(decoder-only\) +356 MB +Apache-2.0/,
  );
  expect(hub.asked).toEqual([]);

  const args = ["analyze", "--model", "distilgpt2", "--clean", PAIR.clean, "--noisy", PAIR.noisy, "--json"];
  const { stdout, stderr } = await errata(args);
  expect(stderr).toMatch(/Downloading distilgpt2 \(356 MB, Apache-2.0\)[^]*Building the int8 pack/);
  expect(JSON.parse(stdout).model).toMatchObject({ id: "distilgpt2", revision, kind: "causal" });
  expect(hub.asked.filter((path) => !path.includes(`${repository}/`) || !path.includes(revision))).toEqual([]);

  hub.asked.length = 0;
  await openAnalyzer({ model: "distilgpt2" });
  expect(hub.asked).toEqual([]);
  const [built, offered] = (await errata(["models"])).stdout.split("on first use");
  expect(built).toMatch(/distilgpt2 .* en,fr \(decoder-only\) +int8 .* MB +none +none/);
  expect(offered).not.toContain("distilgpt2");
});

it("builds a second precision from the same download", async () => {
  for (const precision of ["fp32", "int8"] as const) await requirePack(models, "bert-base-cased", { precision });
  expect([models.precisions("bert-base-cased"), hub.downloads()]).toEqual([["int8", "fp32"], 1]);
});

it.each(["distilgpt2", repository, "DistilBERT/DistilGPT2"])("adds %s at the pinned revision", async (name) => {
  expect(await addPack(name, { precision: "fp32" })).toMatchObject({
    id: "distilgpt2",
    checkpoint: repository,
    revision,
  });
});

it("keeps to another revision that the user added", async () => {
  const options = { precision: "fp32" } as const;
  await addPack(`${repository}@main`, options);
  hub.asked.length = 0;
  expect((await addPack("distilgpt2", options)).revision).toBe(LATEST_COMMIT);
  await requirePack(models, "distilgpt2", options);
  await expect(requirePack(models, "distilgpt2")).rejects.toThrow("distilgpt2 has no int8 pack");
  expect(hub.asked).toEqual([]);
});

it("runs another model under one of these ids, with nothing of ours", async () => {
  await addPack(tinyFolder("tiny-t5"), { id: "flan-t5-small" });
  const { models: listed, available } = await readCatalog(models);
  expect(listed).toMatchObject([{ checkpoint: "tiny-t5", probes: [], studies: [], statistics: [] }]);
  expect(available.map(({ id }) => id)).not.toContain("flan-t5-small");
  const analysis = await (await openAnalyzer({ model: "flan-t5-small" })).analyze(PAIR);
  expect([analysis.model.layers, analysis.probes, hub.asked]).toEqual([2, {}, []]);
  await expect(addPack("flan-t5-small")).rejects.toThrow("The id flan-t5-small is taken by tiny-t5");
  expect(hub.downloads()).toBe(0);
});

it("refuses a mirror's other revision", async () => {
  hub.hasOnlyMain = true;
  await expect(requirePack(models, "distilgpt2")).rejects.toThrow(/gave revision 1a7e570 .* in place of 2290a62/);
  expect([models.ids(), hub.downloads()]).toEqual([[], 0]);
});

it("names them when a model is unknown, and downloads nothing", async () => {
  await expect(requirePack(models, "gpt2")).rejects.toThrow(/no model "gpt2".*on first use: flan-t5-small, distilgpt2/);
  expect(hub.asked).toEqual([]);
});

it("exports one on request, and has a visitor's offline copy wait until it is used", async () => {
  const site = join(process.env.ERRATA_HOME, "site");
  expect((await errata(["export", site, "--model", "distilgpt2", "--precision", "fp32"])).status).toBe(0);
  const read = (path) => JSON.parse(readFileSync(join(site, path), "utf8"));
  const index = read("models/index.json");
  expect(index).toMatchObject({ models: [{ id: "distilgpt2" }], buildsOnRequest: false });
  expect(index.available.map(({ id }) => id)).toEqual(["flan-t5-small", "SmolLM2-135M", "bert-base-cased"]);
  const studies = index.available.flatMap((model) => model.studies.map(({ path }) => path));
  expect(studies.join()).toContain("SmolLM2-135M");
  expect(studies.filter((path) => !existsSync(join(site, path)))).toEqual([]);
  const { paths, byModel } = read("offline.json");
  expect(paths.filter((path) => /flan|gpt2|SmolLM2|bert-base/.test(path))).toEqual([]);
  expect(byModel.distilgpt2).toContain("models/packs/distilgpt2/fp32.json");
});
