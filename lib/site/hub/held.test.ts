import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { MemoryStore } from "../../../testing/memory-store.ts";
import { parseCatalog } from "../../model/pack/catalog.ts";
import { writeJson } from "./byte-store.ts";
import { readHoldings, withHoldings } from "./held.ts";
import { forgetLearned, isKeptHere, keepLearned } from "./learned.ts";
import { listPieces } from "./pieces.ts";
import { downloadPrefix, readRecord, removeRecorded } from "./record.ts";

const TASK = { source: "en", target: "de" };
const [ID, REVISION] = ["opus-mt-en-de@01234567", "0123456789".repeat(4)];

/** A browser's store as the first release with one wrote it, without the packs. Never write it again. */
async function storedStore() {
  const store = new MemoryStore();
  const entries = JSON.parse(readFileSync("fixtures/stored/held-v1/store.json", "utf8"));
  for (const [key, json] of Object.entries(entries)) await writeJson(store, key, json);
  return store;
}

function site(revision) {
  const learned = (kind, name) => [{ ...TASK, name, path: `${kind}/opus-mt-en-de/en-de.${name}.json` }];
  const facts = { layers: 6, heads: 8, sources: ["en"], targets: ["de"], precisions: ["int8"], studies: [] };
  const model = { id: "opus-mt-en-de", checkpoint: "a/b", revision, ...facts };
  return parseCatalog({
    version: 1,
    models: [{ ...model, probes: learned("probes", "default"), statistics: learned("statistics", "int8") }],
  });
}

const listed = async (store, revision = "other") => withHoldings(site(revision), await readHoldings(store)).models;

it("opens a store of format 1, beside a site's model of the same name", async () => {
  const store = await storedStore();
  const [own, folders, hubs, ...others] = await listed(store);
  expect([own, others]).toEqual([site("other").models[0], []]);
  expect(folders).toMatchObject({ id: "mine@abcdefab", kind: "causal", held: { bytes: 500 } });
  expect(hubs).toMatchObject({
    id: ID,
    decoders: [],
    held: { bytes: 260, repository: "Helsinki-NLP/opus-mt-en-de", downloadBytes: 300, decoderBytes: 100 },
    probes: [{ ...TASK, name: "news" }],
    studies: [{ name: "default", rows: expect.stringMatching(/explorer/) }],
    statistics: [],
  });
  expect(await listPieces(store, downloadPrefix("begun@99999999"))).toEqual([{ start: 0, end: 8 }]);
});

it("gives a held model what the site has for its very revision", async () => {
  const [own, , held] = await listed(await storedStore(), REVISION);
  expect([held.probes[0], held.statistics]).toEqual([own.probes[0], own.statistics]);
});

it("lists nothing of a later release's record or a forbidden store", async () => {
  const store = await storedStore();
  await writeJson(store, `models/${ID}.json`, { version: 2 });
  expect((await listed(store)).map(({ id }) => id)).toEqual(["opus-mt-en-de", "mine@abcdefab"]);
  await expect(readRecord(store, ID)).rejects.toThrow("Update Errata");
  store.keys = () => Promise.reject(new Error("forbidden"));
  expect(await listed(store)).toHaveLength(1);
});

it("keeps probes for a site's model in place of the site's, for that revision only", async () => {
  const store = new MemoryStore();
  const keep = (round) => keepLearned("probes", "opus-mt-en-de", TASK, "default", { revision: "1", round }, { store });
  const [first, second] = [await keep(1), await keep(2)];
  expect(second).not.toBe(first);
  expect([(await listed(store, "1"))[0].probes, store.entries.size]).toEqual([
    [{ ...TASK, name: "default", path: second }],
    1,
  ]);
  expect((await listed(store, "2"))[0].probes.map(isKeptHere)).toEqual([false]);

  store.writesLeft = 0;
  await expect(keep(3)).rejects.toThrow("full");
  expect((await listed(store, "1"))[0].probes[0].path).toBe(second);
  await forgetLearned("probes", "opus-mt-en-de", TASK, "default", { store });
  expect((await listed(store, "1"))[0].probes.map(isKeptHere)).toEqual([false]);
});

it("removes one model with all that was learned of it, and no other", async () => {
  const store = await storedStore();
  const others = (await store.keys("")).filter((key) => !key.includes(ID));
  await removeRecorded(store, ID, { withLearned: true });
  expect(await store.keys("")).toEqual(others);
});
