import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { DEFAULT_CHECKPOINT } from "../lib/model/checkpoint/default-model.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { decoderFiles } from "../lib/model/pack/decoder-manifest.ts";
import { allFiles } from "../lib/model/pack/manifest.ts";
import { type BuilderHarness, builderHarness } from "../testing/builder-harness.ts";
import { errata, scratchFolder } from "../testing/cli.ts";
import { type MockHub, startMockHub } from "../testing/mock-hub.ts";
import { largestDifference } from "../testing/numbers.ts";
import { tinyFolder } from "../testing/tiny-models.ts";
import { drop, savedStudy, sentences } from "./support/own-work.ts";
import {
  analyzeInTerminal,
  button,
  download,
  expectSameNumbers,
  link,
  notices,
  PAIR,
  shownAnalysis,
  test as base,
} from "./support/page.ts";

// The machinery below the dialog: the builder, its store, and the pages' reading of what it holds.

declare const harness: BuilderHarness;

const T5 = { repository: "tiny/tiny-t5" };
const GPT2 = { repository: "tiny/tiny-gpt2" };
/** A request for tensors, and not for their list. */
const isTensors = ({ kind, range }) => kind === "bytes" && range?.start > 100;

let harnessFiles: ReturnType<typeof builderHarness>;

const test = base.extend<{ hub: MockHub }>({
  async hub({ host, page }, provide) {
    const hub = await startMockHub();
    host.moreFiles = await (harnessFiles ??= builderHarness("/lab/demo"));
    host.fault = (path, file, response) =>
      path === "models/index.json" && response.end(JSON.stringify({ ...JSON.parse(String(file)), hub: hub.address }));
    await page.goto(`${host.url}builder/`);
    await provide(hub);
    hub.stop();
  },
});

const add = (page: Page, source) => page.evaluate((source) => harness.builder.add(source), source);
const addDecoder = (page: Page, id: string) => page.evaluate((id) => harness.builder.addDecoder(id), id);
const held = (page: Page) => page.evaluate(() => harness.heldModels());
const storedKeys = (page: Page, prefix = "") => page.evaluate((prefix) => harness.browserStore.keys(prefix), prefix);

async function storedChecksums(page: Page, id: string) {
  return (await storedKeys(page, `packs/${id}/files/`)).map((key) => key.slice(-68, -4)).sort();
}

async function commandChecksums(id: string, models = new ModelFolder()) {
  const manifest = await models.manifest(id, "int8");
  const decoder = manifest.kind === "translate" ? decoderFiles(await models.decoderManifest(id, "int8")) : [];
  return [...new Set([...allFiles(manifest), ...decoder].map(({ sha256 }) => sha256))].sort();
}

const FAMILIES = {
  translators: ["tiny-t5", "tiny-marian", "tiny-m2m100", "tiny-nllb", "tiny-mbart", "tiny-bart"],
  "language models": ["tiny-gpt2", "tiny-llama", "tiny-neox", "tiny-bert", "tiny-xlm-r"],
};

for (const [kind, names] of Object.entries(FAMILIES)) {
  test(`the ${kind} of every family get the command line's files and numbers`, async ({ page, host, hub }) => {
    test.slow();
    const home = scratchFolder((cleanUp) => page.on("close", cleanUp));
    const env = { ERRATA_HOME: home, ERRATA_MATCH: "wasm" };
    const viewer = await page.context().newPage();
    await viewer.goto(`${host.url}${link({ ...PAIR, model: "tiny-t5" })}`);
    for (const name of names) {
      const printed = errata(["add", tinyFolder(name), "--no-probes"], { env: { ERRATA_HOME: home } }).then(() =>
        errata(["analyze", "--json", "--model", name, "--clean", PAIR.clean, "--noisy", PAIR.noisy, "--mask", "1.2"], {
          env,
        }),
      );
      const id = await add(page, { repository: `tiny/${name}` });
      if (kind === "translators") await addDecoder(page, id);
      const expected = JSON.parse((await printed).stdout);
      expect(await storedChecksums(page, id)).toEqual(
        await commandChecksums(name, new ModelFolder(join(home, "models"))),
      );
      // The other tab has heard of it, with no reload.
      await viewer.goto(host.url + link({ ...PAIR, model: id, mask: "1.2" }));
      await expect.poll(async () => (await shownAnalysis(viewer)).model.id).toBe(id);
      expectSameNumbers(await shownAnalysis(viewer), expected);
      await expect(notices(viewer)).toHaveCount(0);
    }
    const isUnusual = ({ method, headers }) =>
      method !== "GET" || headers.referer || headers.cookie || !/^bytes=\d+-\d+$/.test(headers.range ?? "bytes=0-0");
    expect(hub.requests.filter(isUnusual)).toEqual([]);
  });
}

test("the real t5-small comes encoder first, and gets the site's probes and band", async ({ page, host, hub }) => {
  test.slow();
  const id = await add(page, { repository: "t5-small" });
  const [{ held: sizes }] = await held(page);
  expect(sizes.repository).toBe(DEFAULT_CHECKPOINT.repository);
  expect(hub.bytesSent()).toBeLessThan(143e6);
  await addDecoder(page, id);
  expect(hub.bytesSent()).toBe(sizes.downloadBytes);
  expect(hub.requests.filter(({ kind }) => kind === "resolve").length).toBeLessThan(20);
  expect(await storedChecksums(page, id)).toEqual(await commandChecksums("t5-small"));
  expect(await storedKeys(page, "downloads/")).toEqual([]);

  await page.goto(host.url + link({ ...PAIR, model: id, translate: "1" }));
  const shown = await shownAnalysis(page);
  expect([shown.model.id, Object.keys(shown.probes)]).toEqual([id, expect.arrayContaining(["article"])]);
  expectSameNumbers(shown, await analyzeInTerminal(PAIR));
  await expect(page.locator("tr[aria-busy=false] bdi").first()).toContainText("Bus");
  await expect(page.locator("#distance")).toContainText("of such errors in");
  expect(host.requests.filter((path) => path.startsWith("models/files"))).toEqual([]);
});

test("a held model traces and studies offline, in a language that the site's models lack", async ({
  page,
  host,
  hub,
}) => {
  const id = await add(page, { repository: "tiny/tiny-marian" });
  await addDecoder(page, id);
  const french = { model: await add(page, GPT2), source: "fr", clean: "Il voit la mer.", noisy: "Il voit le mer." };
  hub.stop();
  await page.goto(host.url + link(french));
  await expect(page.getByText("ready offline")).toBeVisible();
  host.stop();

  await page.reload();
  expectSameNumbers(await shownAnalysis(page), await analyzeInTerminal({ ...french, model: "tiny-gpt2" }));
  await page.goto(host.url + link({ ...PAIR, v: "2", model: id, translate: "1" }));
  await expect(page.locator("#tracing")).toHaveAttribute("aria-busy", "false");
  const shown = JSON.parse(String(await download(page, "Export", "The trace as JSON")));
  const args = [
    "trace",
    "--model",
    "tiny-marian",
    "--clean",
    PAIR.clean,
    "--noisy",
    PAIR.noisy,
    "--maps",
    "words",
    "--json",
  ];
  const printed = JSON.parse((await errata(args)).stdout);
  expect(largestDifference([shown.damage], [printed.damage])).toBeLessThan(1e-4);

  await page.goto(`${host.url}corpus/${link({ v: "2", study: "" })}`);
  await button(page, /^Model /).click();
  await button(page, /^tiny-marian/)
    .first()
    .click();
  await drop(page, { "mine.txt": sentences(3) });
  expect((await savedStudy(page, "mine.txt")).model.id).toBe(id);
});

test("a visitor who adds no model fetches none of the builder", async ({ page, host }) => {
  await page.goto(host.url + link({ ...PAIR, model: "tiny-t5" }));
  await expect(page.getByText("ready offline")).toBeVisible();
  const scripts = readdirSync(process.env.E2E_EXPORT, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".js"),
  );
  const builders = scripts.filter((path) =>
    readFileSync(join(process.env.E2E_EXPORT, path), "utf8").includes("runs no code from a checkpoint"),
  );
  expect(builders).not.toEqual([]);
  expect(host.requests.filter((path) => builders.includes(path) || path === "taggers/fr.json")).toEqual([]);
});

test("a picked folder is built whole, with no request to the hub", async ({ page, hub }) => {
  await page.setContent('<input type="file" webkitdirectory>');
  await page.locator("input").setInputFiles(tinyFolder("tiny-marian"));
  await expect
    .poll(() => page.locator("input").evaluate((input: HTMLInputElement) => input.files.length))
    .toBe(readdirSync(tinyFolder("tiny-marian")).length);
  const id = await page.evaluate(() => harness.builder.add({ files: [...document.querySelector("input").files] }));
  const { revision } = await new ModelFolder().manifest("tiny-marian", "int8");
  expect(await held(page)).toMatchObject([{ id: `tiny-marian@${revision.slice(0, 8)}`, revision, decoders: ["int8"] }]);
  expect(await storedChecksums(page, id)).toEqual(await commandChecksums("tiny-marian"));
  expect(hub.requests).toEqual([]);
});

test("goes on after a cut, a 429, Stop and a reload, and asks for no byte twice", async ({ page, hub }) => {
  const stall = { stallAfter: 0 };
  const faults = [{ cutAfter: 20_001 }, { status: 429 }, { endAfter: 30_001 }, { status: 403 }, stall, stall];
  hub.fault = (request) => isTensors(request) && faults.shift();
  await expect(add(page, GPT2)).rejects.toThrow("The hub answered 403");

  const stop = await page.evaluateHandle(() => new AbortController());
  const stopped = stop.evaluate(
    ({ signal }, source) => harness.builder.add(source, { signal }).catch(({ name }) => name),
    GPT2,
  );
  await expect.poll(() => faults.length).toBe(1);
  await stop.evaluate((controller) => controller.abort());
  expect(await stopped).toBe("AbortError");

  add(page, GPT2).catch(() => {});
  await expect.poll(() => faults.length).toBe(0);
  await page.reload();
  const [{ repository, revision, bytes, encoderBytes }] = await page.evaluate(() => harness.builder.unfinished());
  expect([await held(page), bytes > 50_000]).toEqual([[], true]);
  const id = await add(page, { repository, reference: revision });
  expect(await storedChecksums(page, id)).toEqual(await commandChecksums("tiny-gpt2"));
  expect(hub.bytesSent()).toBe(encoderBytes);
  expect(await page.evaluate(() => harness.builder.unfinished())).toEqual([]);
});

test("refusals reach the page in words, and store no model", async ({ page, hub }) => {
  await expect(add(page, { repository: "tiny/gated" })).rejects.toThrow("is gated");
  await expect(add(page, { repository: "tiny/none" })).rejects.toThrow("no public model named tiny/none");
  hub.fault = () => ({ status: 429, waitSeconds: 600 });
  await expect(add(page, GPT2)).rejects.toThrow("too many requests from you (429). Try again in 10 min");
  hub.fault = () => ({ ignoresRange: true });
  await expect(add(page, GPT2)).rejects.toThrow("does not send parts of a file");
  hub.fault = (request) => isTensors(request) && { flips: request.range.end - 4 };
  await expect(add(page, GPT2)).rejects.toThrow("wrong checksum");
  expect(await storedKeys(page)).toEqual([]);
});

test("two tabs that add one model download it once, and a removal waits for no build", async ({ page, hub }) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  let release: (value?: unknown) => void;
  const until = new Promise((resolve) => (release = resolve));
  hub.fault = (request) => isTensors(request) && { until };
  const first = add(page, GPT2);
  await expect.poll(() => hub.requests.some(isTensors)).toBe(true);
  const [{ id, isBeingBuilt, encoderBytes }] = await other.evaluate(() => harness.builder.unfinished());
  expect(isBeingBuilt).toBe(true);
  await expect(other.evaluate((id) => harness.builder.remove(id), id)).rejects.toThrow("still adding");
  const second = other.evaluate(
    (source) => harness.builder.add(source, { onProgress: ({ stage }) => void (document.title = stage) }),
    GPT2,
  );
  await expect(other).toHaveTitle(/Waiting for another tab/);
  release();
  expect([await first, await second, hub.bytesSent()]).toEqual([id, id, encoderBytes]);
  await other.evaluate((id) => harness.builder.remove(id), id);
  expect(await storedKeys(page)).toEqual([]);
});

test("a full, forbidden or cleared store ends in a message", async ({ page, host, hub }) => {
  const [session, { origin }] = [await page.context().newCDPSession(page), new URL(host.url)];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 50_000 });
  await expect(add(page, T5)).rejects.toThrow(/storage is full|MB of storage/);
  expect(await held(page)).toEqual([]);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  const id = await add(page, T5);

  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await expect(addDecoder(page, id)).rejects.toThrow("no longer holds");
  await add(page, T5);
  await page.evaluate((id) => harness.browserStore.remove(`packs/${id}/files/`), id);
  const viewer = await page.context().newPage();
  await viewer.goto(host.url + link({ ...PAIR, model: id }));
  await expect.poll(() => page.evaluate(() => harness.builder.unfinished())).toMatchObject([{ id }]);
  await viewer.close();

  const worker = Buffer.from(await host.moreFiles.get("builder/worker.js")());
  const forbid = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };';
  host.moreFiles = new Map(host.moreFiles).set("builder/worker.js", async () => Buffer.from(forbid + worker));
  const before = hub.bytesSent();
  await expect(add(page, GPT2)).rejects.toThrow("did not let the page use its storage (SecurityError)");
  expect(hub.bytesSent()).toBe(before);
});
