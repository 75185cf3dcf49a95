import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { tinyFolder } from "../../../testing/tiny-models.ts";
import { fileError } from "../../node/files.ts";
import { openSetup } from "../../sentence/node/open.ts";
import { downloadFolder } from "../checkpoint/node/hub.ts";
import { decoderFiles } from "../pack/decoder-manifest.ts";
import { manifestPath } from "../pack/layout.ts";
import { allFiles } from "../pack/manifest.ts";
import { chooseTask } from "../task.ts";
import { addPack } from "./add-pack.ts";
import { folderOf } from "./checkpoint-source.ts";
import { ModelFolder } from "./model-folder.ts";
import { removeModel } from "./remove-model.ts";

const COMMIT = "c0ffee".padEnd(40, "0");
const requests: string[] = [];

/** A hub with the fixtures under two owners. Those of "gated" need a token. */
const hub = createServer(({ url, headers }, response) => {
  requests.push(url);
  const [, owner, name, action, file] = /^(?:\/api\/models)?\/(\w+)\/([\w-]+)\/(\w+)\/\w+\/?(.*)/.exec(url);
  const read = (path) => readFileSync(join(tinyFolder(name), path));
  const locked = owner === "gated" && action === "resolve" && headers.authorization !== "Bearer letmein";
  if (locked || !existsSync(tinyFolder(name))) return response.writeHead(401).end();
  if (action === "resolve") return response.end(read(file));
  const entry = (path) => {
    const lfs = /\.(bin|safetensors)$/.test(path)
      ? { oid: createHash("sha256").update(read(path)).digest("hex") }
      : undefined;
    return { type: "file", path, size: read(path).length, lfs };
  };
  response.end(JSON.stringify(action === "revision" ? { sha: COMMIT } : readdirSync(tinyFolder(name)).map(entry)));
});

beforeAll(() => once(hub.listen(0, "127.0.0.1"), "listening"));
afterAll(() => {
  hub.close();
  vi.unstubAllEnvs();
});

let models: ModelFolder;
beforeEach(() => {
  const home = scratchFolder(onTestFinished);
  const endpoint = `http://127.0.0.1:${hub.address().port}`;
  const env = {
    ERRATA_HOME: home,
    HF_ENDPOINT: endpoint,
    HF_TOKEN: "",
    HF_TOKEN_PATH: join(home, "none"),
    HF_HUB_CACHE: join(home, "none"),
    HF_HUB_DISABLE_IMPLICIT_TOKEN: "",
    no_proxy: "*",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  models = new ModelFolder();
  requests.length = 0;
});

const storedFiles = () => readdirSync(join(models.root, "files")).sort();

it("adds a sharded hub model at its commit, and goes on with no network", async () => {
  const manifest = await addPack("open/tiny-mbart");
  expect(manifest).toMatchObject({ id: "tiny-mbart", checkpoint: "open/tiny-mbart", revision: COMMIT });
  expect(requests.filter((url) => url.endsWith(".safetensors"))).toHaveLength(3);
  expect(requests.join()).not.toContain("expected.json");
  requests.length = 0;
  expect(await addPack("open/tiny-mbart")).toEqual(manifest);
  expect(requests).toEqual([]);
});

it("refuses a language before it downloads the weights", async () => {
  await expect(addPack("open/tiny-nllb", { target: "xx" })).rejects.toThrow(/no target language "xx". It has: en, de/);
  expect(requests.join()).not.toContain("pytorch_model.bin");
});

it("names an unknown or gated model, and passes the token", async () => {
  await expect(addPack("open/nothing")).rejects.toThrow(/not a folder.*unknown or private.*HF_TOKEN/);
  await expect(addPack("./no/such/folder")).rejects.toThrow("neither a folder nor a hub id");
  await expect(addPack("gated/tiny-t5")).rejects.toThrow(/gated, accept its terms.*HF_TOKEN/);
  vi.stubEnv("HF_TOKEN", "letmein");
  expect((await addPack("gated/tiny-t5")).id).toBe("tiny-t5");
});

it.each([
  ["tiny-t5", /taken by tiny-t5.*option "id".*errata models remove tiny-t5/],
  ["Tiny-T5", /taken by tiny-t5/],
  ["t5-small", /taken by google-t5\/t5-small/],
  ["../up", /cannot be an id/],
])("refuses the id %s, and leaves the models as they were", async (id, message) => {
  const manifest = await addPack(tinyFolder("tiny-t5"));
  await expect(addPack(tinyFolder("tiny-bart"), { id })).rejects.toThrow(message);
  expect([models.ids(), await models.manifest("tiny-t5", "int8")]).toEqual([["tiny-t5"], manifest]);
});

it("takes back what it wrote when the disk fills", async () => {
  await addPack(tinyFolder("tiny-t5"));
  const before = storedFiles();
  const write = models.write.bind(models);
  const full = fileError("write", { code: "ENOSPC" });
  vi.spyOn(models, "write").mockRejectedValue(full).mockImplementationOnce(write).mockImplementationOnce(write);
  await expect(addPack(tinyFolder("tiny-bart"), { models })).rejects.toThrow("the disk is full");
  expect([models.ids(), storedFiles()]).toEqual([["tiny-t5"], before]);
});

it("adds nothing if the decoder cannot be built, so that the mended folder can take the id", async () => {
  const folder = scratchFolder(onTestFinished);
  cpSync(tinyFolder("tiny-bart"), folder, { recursive: true });
  writeFileSync(join(folder, "generation_config.json"), "{");
  await expect(addPack(folder, { id: "mine" })).rejects.toThrow("generation_config.json");
  const left = readdirSync(models.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(left).toEqual([]);
  writeFileSync(join(folder, "generation_config.json"), "{}");
  await addPack(folder, { id: "mine" });
  expect([await models.isDecoderComplete("mine", "int8"), await folderOf(models, "mine")]).toEqual([true, folder]);
});

it.each(["", '{"version":1,"id":', '{"version":1}'])(
  "names a remedy that works for the manifest '%s'",
  async (text) => {
    const manifest = await addPack(tinyFolder("tiny-t5"), { id: "mine" });
    const path = join(models.root, manifestPath("mine", "int8"));
    writeFileSync(path, text);
    const refusal = await openSetup({ model: "mine" }).catch(({ message }) => message);
    expect(refusal).toContain(path);
    expect(refusal).toContain("Delete that file, and run errata add again with the id mine");
    // The default model and the shipped variants are built again whenever this is false.
    expect(await models.isComplete("mine", "int8")).toBe(false);
    rmSync(path);
    expect(await addPack(tinyFolder("tiny-t5"), { id: "mine" })).toEqual(manifest);
  },
);

it("does not take a later release's manifest for a damaged one", async () => {
  await addPack(tinyFolder("tiny-t5"));
  writeFileSync(join(models.root, manifestPath("tiny-t5", "int8")), '{"version":99}');
  await expect(models.isComplete("tiny-t5", "int8")).rejects.toThrow(/Update Errata\.$/);
});

it("removes a model, but not the files or the download that another uses", async () => {
  const kept = await addPack("open/tiny-t5", { id: "kept" });
  await addPack("open/tiny-t5", { precision: "fp32" });
  const download = downloadFolder({ repository: "open/tiny-t5", revision: COMMIT });

  await removeModel("tiny-t5");
  const used = [...allFiles(kept), ...decoderFiles(await models.decoderManifest("kept", "int8"))];
  expect(storedFiles()).toEqual([...new Set(used.map(({ sha256 }) => `${sha256}.bin`))].sort());
  expect([models.ids(), existsSync(download)]).toEqual([["kept"], true]);
  await expect(removeModel("tiny-t5")).rejects.toThrow('no model "tiny-t5". The models here are: kept.');
  await removeModel("kept");
  expect([storedFiles(), existsSync(download)]).toEqual([[], false]);
});

it("keeps the languages that it was added with, in a second precision too", async () => {
  await addPack(tinyFolder("tiny-nllb"), { source: "fra_Latn", target: "es" });
  const exact = await addPack(tinyFolder("tiny-nllb"), { precision: "fp32" });
  expect(chooseTask(exact, {})).toEqual({ source: "fr", target: "es" });
});

it("refuses weights with more layers than their config.json", async () => {
  const folder = scratchFolder(onTestFinished);
  cpSync(tinyFolder("tiny-bart"), folder, { recursive: true });
  const config = join(folder, "config.json");
  writeFileSync(config, JSON.stringify({ ...JSON.parse(readFileSync(config, "utf8")), encoder_layers: 1 }));
  await expect(addPack(folder)).rejects.toThrow("gives the encoder 1 layer");
});
