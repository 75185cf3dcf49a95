import { cpSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../testing/cli.ts";
import { withHugeColumn } from "../../../testing/huge-column.ts";
import { MemoryStore } from "../../../testing/memory-store.ts";
import { startMockHub } from "../../../testing/mock-hub.ts";
import { TINY_LANGUAGE_MODELS, TINY_MODELS, tinyFolder } from "../../../testing/tiny-models.ts";
import { openCheckpoint } from "../../model/checkpoint/node/checkpoint-folder.ts";
import { writeSafetensors } from "../../model/checkpoint/node/safetensors.ts";
import { addPack } from "../../model/node/add-pack.ts";
import { ModelFolder } from "../../model/node/model-folder.ts";
import { wasmRuntime } from "../../model/node/runtime.ts";
import { heldPack } from "./held-pack.ts";
import { readHoldings } from "./held.ts";
import { ModelBuilder } from "./model-builder.ts";

const T5 = { repository: "tiny/tiny-t5" };
const GPT2 = { repository: "tiny/tiny-gpt2" };
const refusal = (message) => ({ name: "UserError", message: expect.stringMatching(message) });
/** A request for tensors, and not for their list. */
const isTensors = ({ kind, range }) => kind === "bytes" && range?.start > 100;

async function setUp(host = {}) {
  const [hub, store, lock] = [await startMockHub(onTestFinished), new MemoryStore(), pLimit(1)];
  const withLock = (_, work) => lock(work);
  const usual = { hub: hub.address, store, withLock, runtime: wasmRuntime, freeBytes: async () => undefined };
  /** A new one each time, as after a reload. */
  const builder = (own = {}) => new ModelBuilder({ ...usual, firstWaitMs: 1, ...host, ...own });
  return { hub, store, builder, held: async () => (await readHoldings(store)).models };
}

const checksumsIn = (keys) => keys.flatMap((key) => /([0-9a-f]{64})\.bin$/.exec(key)?.[1] ?? []).sort();

const built = new Map();

/** What `errata add` makes of a tiny checkpoint. */
async function byCommand(name) {
  if (!built.has(name)) {
    const models = new ModelFolder(scratchFolder(onTestFinished));
    const manifest = await addPack(tinyFolder(name), { models });
    built.set(name, { manifest, files: checksumsIn(readdirSync(join(models.root, "files"))) });
  }
  return built.get(name);
}

async function expectSameFiles(store, id, name) {
  const files = checksumsIn(await store.keys(`packs/${id}/`));
  expect(files).toEqual((await byCommand(name)).files);
  for (const sha256 of files) await heldPack(store, id).read({ sha256 });
}

function expectNothingTwice(hub) {
  const sent = hub.requests
    .filter(({ sent }) => sent > 0)
    .map(({ file, range, sent }) => [file, range?.start ?? 0, sent]);
  const overlap = (a, b) => a !== b && a[0] === b[0] && a[1] <= b[1] && b[1] < a[1] + a[2];
  expect(sent.filter((a) => sent.some((b) => overlap(a, b)))).toEqual([]);
}

function dropped(name, as = name) {
  const folder = tinyFolder(name);
  return { name: as, files: readdirSync(folder).map((file) => new File([readFileSync(join(folder, file))], file)) };
}

it.each([...TINY_MODELS, ...TINY_LANGUAGE_MODELS])("builds the command line's files of %s", async (name) => {
  const { hub, store, builder, held } = await setUp();
  const [source, first] = [{ repository: `tiny/${name}` }, builder()];
  const inspection = await first.inspect(source);
  expect(store.entries.size).toBe(0);
  const id = await first.add(source);
  const { kind, network, distanceError } = (await byCommand(name)).manifest;
  expect(inspection).toMatchObject({ id, kind, layers: network.layers, fits: true, licence: "apache-2.0" });
  expect(JSON.parse(Buffer.from(await store.read(`packs/${id}/int8.json`))).distanceError).toBe(distanceError);
  if (kind === "translate") {
    expect(await held()).toMatchObject([
      { decoders: [], held: { decoderBytes: inspection.bytes - inspection.encoderBytes } },
    ]);
    expect(hub.bytesSent()).toBeLessThan(0.85 * inspection.bytes);
    await builder().addDecoder(id);
    expect(await held()).toMatchObject([{ decoders: ["int8"] }]);
  }
  await expectSameFiles(store, id, name);
  expectNothingTwice(hub);
  expect(hub.bytesSent() / inspection.bytes).toBeCloseTo(1, 1);
  expect(await store.keys("downloads/")).toEqual([]);
});

it("keeps the same matrices at fp32 as the command line", async () => {
  const { hub, store, builder } = await setUp();
  const [folder, models] = [scratchFolder(onTestFinished), new ModelFolder(scratchFolder(onTestFinished))];
  cpSync(tinyFolder("tiny-t5"), folder, { recursive: true });
  const { tensors } = await withHugeColumn(await openCheckpoint(tinyFolder("tiny-t5"), "tiny", ""));
  await writeSafetensors(join(folder, "model.safetensors"), tensors);
  hub.repositories.set("tiny/touchy", { folder });
  const id = await builder().add({ repository: "tiny/touchy" });
  const { layers, distanceError } = await addPack(folder, { models });
  expect(layers[0].tensors.up.block).toBeUndefined();
  const manifest = JSON.parse(Buffer.from(await store.read(`packs/${id}/int8.json`)));
  expect([manifest.layers, manifest.distanceError]).toEqual([layers, distanceError]);
});

it.each(["tiny-t5", "tiny-nllb"])("downloads none of the decoder of %s before it is asked for", async (name) => {
  const { hub, builder } = await setUp();
  await builder().add({ repository: `tiny/${name}` });
  const { tensors } = await openCheckpoint(tinyFolder(name), name, "");
  const places = [...tensors]
    .filter(([tensor]) => /decoder\.(block|layers)/.test(tensor))
    .map(([, { place }]) => place);
  const ranges = hub.requests.flatMap(({ kind, range }) => (kind === "bytes" && range) || []);
  expect(places.length).toBeGreaterThan(10);
  expect(places.filter(({ start, end }) => ranges.some((range) => range.start < end && start < range.end))).toEqual([]);
  expect(ranges.length).toBeLessThan(12);
});

it.each(["tiny-marian", "tiny-mbart", "tiny-gpt2"])(
  "builds %s from a dropped folder, with no request",
  async (name) => {
    const { hub, store, builder, held } = await setUp();
    const id = await builder().add(dropped(name));
    const { revision, kind } = (await byCommand(name)).manifest;
    expect(await held()).toMatchObject([
      { id: `${name}@${revision.slice(0, 8)}`, revision, decoders: kind === "translate" ? ["int8"] : [] },
    ]);
    expect((await held())[0].held.repository).toBeUndefined();
    await expectSameFiles(store, id, name);
    expect(hub.requests).toEqual([]);
  },
);

it("makes an id of any folder's name, and refuses a folder that is no model", async () => {
  const { builder } = await setUp();
  expect(await builder().add(dropped("tiny-gpt2", "<my> model~2"))).toMatch(/^my-model-2@[0-9a-f]{8}$/);
  await expect(builder().inspect({ files: [new File(["a"], "a.txt")] })).rejects.toMatchObject(
    refusal("no config.json"),
  );
});

it.each([
  ["runs", ["trainer_state.json"], "may lie inside this one"],
  ["lora", ["adapter_config.json", "adapter_model.safetensors"], "lora is an adapter"],
  ["models--a--b", [".DS_Store"], "symbolic links"],
  [undefined, [], "symbolic links"],
])("says what to drop in place of the folder %s", async (name, names, message) => {
  const { builder } = await setUp();
  const files = names.map((file) => new File(["{}"], file));
  await expect(builder().inspect({ name, files })).rejects.toMatchObject(refusal(message));
});

it.each([
  [{ repository: "tiny-t5" }, "named tiny-t5. Put its owner first"],
  [{ repository: "tiny/gated" }, "tiny/gated is gated"],
  [{ repository: "tiny/private" }, "no public model named tiny/private"],
  [{ repository: "tiny/none" }, "no public model named tiny/none"],
  [{ ...T5, reference: "v9" }, "has no revision v9"],
  [{ repository: "../../x" }, "not the name of a model"],
])("refuses %j", async (source, message) => {
  const { store, builder } = await setUp();
  await expect(builder().add(source)).rejects.toMatchObject(refusal(message));
  expect(store.entries.size).toBe(0);
});

it("fetches no huge file before it has told the size", async () => {
  const { hub, builder } = await setUp();
  const folder = scratchFolder(onTestFinished);
  cpSync(tinyFolder("tiny-gpt2"), folder, { recursive: true });
  truncateSync(join(folder, "tokenizer.json"), 65e6);
  hub.repositories.set("tiny/huge", { folder });
  await expect(builder().inspect({ repository: "tiny/huge" })).rejects.toMatchObject(
    refusal("tokenizer.json .* 64 MB"),
  );
  expect(hub.bytesSent()).toBeLessThan(1e6);
});

it("says at once that the hub cannot be reached", async () => {
  const { hub, builder } = await setUp({ firstWaitMs: 60_000 });
  hub.stop();
  await expect(builder().inspect(T5)).rejects.toMatchObject(refusal("Could not reach 127.0.0.1"));
});

it("refuses a model that does not fit before it downloads a weight", async () => {
  const { hub, store, builder } = await setUp({ freeBytes: async () => 1000 });
  expect(await builder().inspect(T5)).toMatchObject({ fits: false, whyNot: expect.stringContaining("of storage") });
  await expect(builder().add(T5)).rejects.toMatchObject(refusal("of storage"));
  expect([hub.requests.filter(isTensors), store.entries.size]).toEqual([[], 0]);
});

it.each([{ cutAfter: 9001 }, { endAfter: 9001 }, { stallAfter: 9001 }])(
  "goes on from the very byte after %j",
  async (fault) => {
    const { hub, store, builder } = await setUp(fault.stallAfter && { stallMs: 500 });
    let left = fault.stallAfter ? 1 : 7;
    hub.fault = (request) => isTensors(request) && left-- > 0 && fault;
    await expectSameFiles(store, await builder().add(GPT2), "tiny-gpt2");
    expect(left).toBeLessThan(0);
    expectNothingTwice(hub);
  },
);

it("waits as long as a 429 asks, and says so", async () => {
  const { hub, builder } = await setUp();
  const [start, stages] = [Date.now(), []];
  hub.fault = ({ kind }) => kind === "resolve" && Date.now() - start < 900 && { status: 429, waitSeconds: 1 };
  await builder().inspect(T5, ({ stage }) => stages.push(stage));
  expect(stages.filter((stage) => !/too many requests.*again in 1 s/.test(stage))).toEqual([]);
  expect(stages.length).toBe(1);
});

it.each([
  [{ status: 429, waitSeconds: 900 }, "too many requests.*Try again in 15"],
  [{ status: 503 }, "answered 503"],
  [{ endAfter: 0 }, "cut short"],
  [{ ignoresRange: true, stallAfter: 0 }, "does not send parts of a file"],
])("gives up on %j, and later goes on from what it has", async (fault, message) => {
  const { hub, store, builder, held } = await setUp();
  let count = 0;
  hub.fault = (request) => isTensors(request) && (count++ === 0 ? { endAfter: 30_001 } : fault);
  await expect(builder().add(GPT2)).rejects.toMatchObject(refusal(message));
  expect(await held()).toEqual([]);
  hub.fault = null;
  await expectSameFiles(store, await builder().add(GPT2), "tiny-gpt2");
  expectNothingTwice(hub);
});

it("keeps nothing of a model whose bytes were wrong", async () => {
  const { hub, store, builder, held } = await setUp();
  const flipping = (name, file) => (request) =>
    request.file === file && { flips: statSync(join(tinyFolder(name), file)).size - 4 };
  hub.fault = flipping("tiny-gpt2", "tokenizer.json");
  await expect(builder().add(GPT2)).rejects.toMatchObject(refusal("tokenizer.json came with the wrong checksum"));
  hub.fault = flipping("tiny-gpt2", "model.safetensors");
  await expect(builder().add(GPT2)).rejects.toMatchObject(refusal("wrong checksum, so the model was discarded"));
  expect(store.entries.size).toBe(0);

  // A translator's file is whole, and can be checked, only with its decoder.
  hub.fault = flipping("tiny-t5", "model.safetensors");
  await expect(builder().addDecoder(await builder().add(T5))).rejects.toMatchObject(refusal("wrong checksum"));
  expect([await held(), store.entries.size]).toEqual([[], 0]);
});

it("lists nothing broken wherever the store fills up, and goes on once there is room", async () => {
  const { store, builder, held } = await setUp();
  const both = async () => builder().addDecoder(await builder().add(T5));
  let failures = 0;
  for (
    store.writesLeft = 0;
    await both().then(
      () => false,
      ({ message }) => message === "The store is full.",
    );
  ) {
    for (const { decoders } of await held()) expect(decoders).toEqual([]);
    store.writesLeft = ++failures;
  }
  expect(failures).toBeGreaterThan(4);
  await expectSameFiles(store, (await held())[0].id, "tiny-t5");
});

it("builds a model once for two tabs", async () => {
  const { hub, builder } = await setUp();
  const ids = await Promise.all([builder().add(T5), builder().add(T5)]);
  expect(ids[0]).toBe(ids[1]);
  expectNothingTwice(hub);
});

it("keeps two revisions of a model apart", async () => {
  const { hub, store, builder } = await setUp();
  const [old, alike] = ["0".repeat(40), "0".repeat(39) + "1"];
  hub.repositories.get(GPT2.repository).older = { [old]: tinyFolder("tiny-neox"), [alike]: tinyFolder("tiny-llama") };
  const ids = [await builder().add(GPT2), await builder().add({ ...GPT2, reference: old })];
  await expectSameFiles(store, ids[0], "tiny-gpt2");
  await expectSameFiles(store, ids[1], "tiny-neox");
  await expect(builder().add({ ...GPT2, reference: alike })).rejects.toMatchObject(refusal("holds another revision"));
});

it("stops listing a model that has lost a file, and builds it again", async () => {
  const { store, builder, held } = await setUp();
  const id = await builder().add(GPT2);
  const [sha256] = checksumsIn(await store.keys("packs/"));
  store.entries.get(`packs/${id}/files/${sha256}.bin`)[0] ^= 1;
  await expect(heldPack(store, id).read({ sha256 })).rejects.toMatchObject(refusal("lost part of"));
  expect(await held()).toEqual([]);
  await expectSameFiles(store, await builder().add(GPT2), "tiny-gpt2");
});

it("lists nothing if the store is cleared during the build", async () => {
  const { store, builder, held } = await setUp();
  const clear = ({ stage, done }) => stage.startsWith("Building") && done === 1 && store.entries.clear();
  await expect(builder().add(dropped("tiny-bert"), clear)).rejects.toMatchObject(refusal("cleared its storage"));
  expect(await held()).toEqual([]);
});
