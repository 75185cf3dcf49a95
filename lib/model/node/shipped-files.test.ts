import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { sum } from "../../base/arrays.ts";
import { packagePath } from "../../node/home.ts";
import { PAPER_TYPES } from "../../noise/error-types.ts";
import { modelFiles } from "../../site/node/site.ts";
import { downloadFolder } from "../checkpoint/node/hub.ts";
import { SHIPPED_MODELS, shippedModel } from "../checkpoint/shipped-models.ts";
import { LEARNED_KINDS, manifestPath } from "../pack/layout.ts";
import { forTask } from "../task.ts";
import { addPack } from "./add-pack.ts";
import { listLearned, readCatalog } from "./catalog.ts";
import { ModelFolder } from "./model-folder.ts";

const bytesIn = (folder) => sum(readdirSync(folder).map((name) => statSync(join(folder, name)).size));
const emptyFolder = () => new ModelFolder(scratchFolder(onTestFinished));

it("ships under 10 MB for all these models together", () => {
  const folders = SHIPPED_MODELS.flatMap(({ id }) => LEARNED_KINDS.map((kind) => packagePath("public", kind, id)));
  expect(sum(folders.map(bytesIn))).toBeLessThan(10e6);
});

describe.each(SHIPPED_MODELS)("$id", (model) => {
  const { id, revision, kind, layers, heads, sources, targets } = model;

  it("has word statistics, a study and all the probes that add would train, at its pinned revision", () => {
    function read(learned, name) {
      const listed = forTask(listLearned(emptyFolder(), learned, id), { source: sources[0], target: targets[0] });
      expect(
        listed.map((file) => file.name),
        learned,
      ).toContain(name);
      const { path } = listed.find((file) => file.name === name);
      const bytes = readFileSync(packagePath("public", path));
      return JSON.parse(String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes));
    }
    expect(read("statistics", "int8").revision).toBe(revision);
    expect(read("studies", "everyday").model).toMatchObject({ id, revision, layers, heads });
    const file = read("probes", "default");
    expect(file.revision).toBe(revision);
    expect(Object.keys(file.probes)).toEqual(expect.arrayContaining([...PAPER_TYPES]));
  });

  it.skipIf(!existsSync(join(downloadFolder(model), "model.safetensors")))("downloads as much as it says", () => {
    expect(bytesIn(downloadFolder(model))).toBe(model.bytes);
  });

  it.skipIf(!new ModelFolder().ids().includes(id))("is listed as it turns out when built", async () => {
    const [built] = (await readCatalog(new ModelFolder(), [id])).models;
    expect(built).toMatchObject({ revision, kind, layers, heads, sources, targets });
  });
});

it("serves only the studies of a model that is not built, on a site that adds no models", async () => {
  const models = emptyFolder();
  const { available } = await readCatalog(models);
  expect(available.map(({ id, studies }) => [id, studies.map(({ name }) => name)])).toEqual(
    SHIPPED_MODELS.map(({ id }) => [id, expect.arrayContaining(["everyday"])]),
  );
  const studies = available.flatMap((model) => model.studies.flatMap(({ path, rows }) => (rows ? [path, rows] : path)));
  expect([...(await modelFiles(models, { hub: null })).keys()].sort()).toEqual(
    ["models/index.json", ...studies].sort(),
  );
});

it("gives what it ships only to the pinned weights", async () => {
  const models = emptyFolder();
  const { id, revision, layers, heads } = shippedModel("flan-t5-small");
  const tiny = await addPack(tinyFolder("tiny-t5"), { id, models, precision: "fp32" });
  function kindsGiven(change) {
    writeFileSync(join(models.root, manifestPath(id, "fp32")), JSON.stringify({ ...tiny, ...change }));
    return LEARNED_KINDS.filter((kind) => listLearned(models, kind, id).length > 0);
  }
  const network = { ...tiny.network, layers, heads };
  expect(kindsGiven({ revision, network })).toEqual(LEARNED_KINDS);
  expect(kindsGiven({ network })).toEqual([]);
  expect(kindsGiven({ revision })).toEqual([]);
});
