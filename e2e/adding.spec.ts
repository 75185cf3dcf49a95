import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { byteSize } from "../lib/base/format.ts";
import { DEFAULT_CHECKPOINT } from "../lib/model/checkpoint/default-model.ts";
import { PAPER_MODELS } from "../lib/model/checkpoint/paper-models.ts";
import { shippedModel } from "../lib/model/checkpoint/shipped-models.ts";
import { errata } from "../testing/cli.ts";
import { type MockHub, startMockHub } from "../testing/mock-hub.ts";
import { tinyFolder } from "../testing/tiny-models.ts";
import { axe } from "./support/axe.ts";
import type { Host } from "./support/host.ts";
import {
  analyzeInTerminal,
  button,
  expectSameNumbers,
  field,
  link,
  linkKeys,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test as base,
} from "./support/page.ts";

const MARIAN = "tiny/tiny-marian";

function useHub(host: Host, hub: string | null, edit = (index: string) => index) {
  host.fault = (path, file, response) =>
    path === "models/index.json" && response.end(JSON.stringify({ ...JSON.parse(edit(String(file))), hub }));
}

/** The static site, whose hub is one on this machine. */
const test = base.extend<{ hub: MockHub }>({
  async hub({ host }, provide) {
    const hub = await startMockHub();
    useHub(host, hub.address);
    await provide(hub);
    hub.stop();
  },
});

const tinyLink = (keys = {}) => link({ v: "2", ...PAIR, model: "tiny-t5", ...keys });
const hubLink = (hub: string, keys = {}) => link({ v: "2", ...PAIR, hub, ...keys });
const openMenu = (page: Page) => button(page, /^Model /).click();
const group = (page: Page, name: string) => page.getByRole("group", { name });
const offer = (page: Page, name: string) => page.getByRole("region", { name: `This link is for ${name}` });
const expectModel = (page: Page, name: string) => expect(button(page, new RegExp(`^Model ${name}@`))).toBeVisible();

/** The addresses that the page and its Workers ask for outside the site. */
function watchOutside(page: Page, host: Host) {
  const asked: string[] = [];
  page.context().on("request", (request) => asked.push(request.url()));
  return () => asked.filter((url) => !url.startsWith(host.url) && !url.startsWith("blob:"));
}

async function lookUp(page: Page, name: string) {
  await page.getByRole("textbox", { name: /name or address/ }).fill(name);
  await page.keyboard.press("Enter");
}

async function openDialog(page: Page) {
  await openMenu(page);
  await button(page, "Add a model").click();
  const dialog = page.getByRole("dialog", { name: "Add a model" });
  await expect(dialog.getByRole("textbox")).toBeFocused();
  return dialog;
}

async function dropFolder(page: Page, folder: string) {
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await input.send("Input.dispatchDragEvent", { type, x: 720, y: 450, data });
}

/** The hub sends no weights until the function that this gives is called. */
function holdWeights(hub: MockHub) {
  let release: () => void;
  const until = new Promise<void>((resolve) => (release = resolve));
  hub.fault = ({ kind, range }) => kind === "bytes" && range && { until };
  return release;
}

test("a named model is described, added, shared by its link and removed", async ({ page, browser, host, hub }) => {
  const outside = watchOutside(page, host);
  await page.goto(host.url + tinyLink({ mask: "1.2" }));
  await settled(page);
  const dialog = await openDialog(page);
  expect(outside()).toEqual([]);

  await lookUp(page, "tiny/tiny-gpt2");
  await expect(dialog).toContainText("LanguagesIts files do not say");
  await lookUp(page, `https://huggingface.co/${MARIAN}/tree/main`);
  await expect(dialog).toContainText(
    /tiny-marian is a translator of 2 layers.*Errata supports it.*It fits this browser/,
  );
  expect((await axe(page).include("dialog").analyze()).violations).toEqual([]);
  const sentToLook = hub.bytesSent();
  await button(page, /^Download \d+ kB$/).click();
  await expectModel(page, "tiny-marian");
  expect(hub.bytesSent()).toBeGreaterThan(sentToLook);
  const inTerminal = await analyzeInTerminal({ ...PAIR, model: "tiny-marian", mask: "1.2" });
  expectSameNumbers(await shownAnalysis(page), inTerminal);
  await expect
    .poll(() => linkKeys(page))
    .toMatchObject({
      hub: MARIAN,
      rev: hub.revisionOf(MARIAN),
      size: expect.stringMatching(/^\d+$/),
    });
  expect(linkKeys(page).model).toBeUndefined();

  const sentForEncoder = hub.bytesSent();
  await page.getByRole("switch", { name: "Translate" }).click();
  await expect(button(page, /^Download the decoder, \d+ kB$/)).toBeVisible();
  expect(hub.bytesSent()).toBe(sentForEncoder);
  await button(page, /^Download the decoder/).click();
  const rows = (tab: Page) => tab.locator("#translations tbody tr[aria-busy=false]");
  await expect(rows(page)).toHaveCount(3);

  const reader = await (await browser.newContext()).newPage();
  const readersOutside = watchOutside(reader, host);
  await reader.goto(page.url());
  const download = button(reader, `Download ${byteSize(Number(linkKeys(page).size))}`);
  await expect(download).toBeVisible();
  expect([readersOutside(), reader.url()]).toEqual([[], page.url()]);
  await download.click();
  await expect(rows(reader)).toHaveText(await rows(page).allTextContents());
  expectSameNumbers(await shownAnalysis(reader), inTerminal);
  expect(readersOutside().length).toBeGreaterThan(0);
  const asked = hub.requests.length;
  await reader.reload();
  expectSameNumbers(await shownAnalysis(reader), inTerminal);
  expect(hub.requests).toHaveLength(asked);
  expect(JSON.stringify(hub.requests)).not.toMatch(/waited|referer|cookie/i);
  await reader.context().close();

  await openMenu(page);
  await expect(group(page, "In this browser")).toContainText(/tiny-marian@\w{8} 2-layer translator \d+ kB/);
  expect((await axe(page).include(":popover-open").analyze()).violations).toEqual([]);
  await button(page, /^Remove tiny-marian/).click();
  await expect(button(page, "Keep it")).toBeFocused();
  await button(page, "Remove").click();
  await expect(group(page, "In this browser")).toHaveCount(0);
  await expect(button(page, "Model t5-small")).toBeVisible();
  await expect(field(page, "Noisy")).toHaveValue(PAIR.noisy);
  expect(linkKeys(page).hub).toBeUndefined();
  await expect(notices(page)).toHaveCount(0);
});

test("a link needs only a name, and is asked about again if it understates the size", async ({ page, host, hub }) => {
  await page.goto(`${host.url}#hub=tiny/tiny-gpt2`);
  await button(page, "Download the model").click();
  expect((await shownAnalysis(page)).model.kind).toBe("causal");
  await expect.poll(() => linkKeys(page).rev).toBe(hub.revisionOf("tiny/tiny-gpt2"));

  await page.goto(host.url + hubLink("tiny/tiny-bert", { size: "2000", probes: "in-browser" }));
  await button(page, "Download 2 kB").click();
  await expect(notices(page)).toContainText("much more than the 2 kB that you agreed to");
  const sent = hub.bytesSent();
  await button(page, /^Download \d\d+ kB$/).click();
  expect((await shownAnalysis(page)).model.kind).toBe("masked");
  await expect(notices(page)).toContainText("trained in another browser");
  expect(hub.bytesSent()).toBeGreaterThan(sent);
});

test("a link asks nothing for the site's own revision, and names no other host", async ({ page, host, hub }) => {
  const outside = watchOutside(page, host);
  await page.goto(host.url + hubLink(DEFAULT_CHECKPOINT.repository, { rev: DEFAULT_CHECKPOINT.revision }));
  await expect(button(page, "Model t5-small")).toBeVisible();
  await page.goto(host.url + hubLink(DEFAULT_CHECKPOINT.repository, { rev: "0".repeat(40) }));
  await expect(button(page, "Download the model")).toBeVisible();
  await page.goto(host.url + hubLink(`${hub.storage}/${MARIAN}`));
  await expect(notices(page)).toContainText("A link can name only a hub model");
  await expect(button(page, /^Download/)).toHaveCount(0);
  expect(outside()).toEqual([]);
});

test("a download can be stopped, and goes on after a reload", async ({ page, host, hub }) => {
  await page.goto(host.url + tinyLink());
  const dialog = await openDialog(page);
  await lookUp(page, "tiny/tiny-llama");
  await expect(button(page, /^Download/)).toBeVisible();
  const release = holdWeights(hub);
  const weightsAsked = async (start: () => Promise<void>) => {
    const before = hub.requests.length;
    await start();
    await expect.poll(() => hub.requests.slice(before).some(({ kind, range }) => kind === "bytes" && range)).toBe(true);
  };
  await weightsAsked(() => button(page, /^Download/).click());
  await button(page, "Stop").click();
  await expect(dialog).toContainText("What has been downloaded is kept");
  await weightsAsked(() => button(page, "Download the rest").click());
  await expect(dialog.locator("[aria-current=step]")).toHaveText("1. Download");
  await page.keyboard.press("Escape");
  await expect(button(page, /^Getting tiny-llama/)).toBeVisible();

  await page.reload();
  await settled(page);
  await openMenu(page);
  await expect(group(page, "In this browser")).toContainText(/tiny-llama@\w+ unfinished/);
  await page.keyboard.press("Escape");
  release();
  await button(page, "Go on getting tiny-llama").click();
  await expectModel(page, "tiny-llama");
  expect(await shownAnalysis(page)).toMatchObject(PAIR);
});

test("what cannot be added says why", async ({ page, host, hub }) => {
  await page.goto(host.url + tinyLink());
  const dialog = await openDialog(page);
  await lookUp(page, `${hub.storage}/${MARIAN}`);
  await expect(dialog.getByRole("alert")).toContainText("is another host");
  expect(hub.requests).toEqual([]);
  for (const [name, reason] of [
    ["tiny/gated", "is gated"],
    ["tiny/misspelt", "no public model named tiny/misspelt"],
  ]) {
    await lookUp(page, name);
    await expect(dialog.getByRole("alert")).toContainText(reason);
  }
  hub.fault = () => ({ status: 429, waitSeconds: 600 });
  await lookUp(page, MARIAN);
  await expect(dialog.getByRole("alert")).toContainText("too many requests");
  hub.fault = null;
  await button(page, "Try again").click();
  await expect(button(page, /^Download/)).toBeVisible();
});

test("a folder's model needs no hub, and says that a link cannot carry it", async ({ page, browser, host, hub }) => {
  await page.goto(host.url + tinyLink());
  await settled(page);
  await dropFolder(page, tinyFolder("tiny-bert"));
  const dialog = page.getByRole("dialog", { name: "Add a model" });
  await expect(dialog).toContainText("tiny-bert is a masked language model");
  await dropFolder(page, tinyFolder("tiny-marian"));
  await expect(dialog).toContainText("tiny-marian is a translator");
  await button(page, "Add it").click();
  await expectModel(page, "tiny-marian");
  expectSameNumbers(await shownAnalysis(page), await analyzeInTerminal({ ...PAIR, model: "tiny-marian" }));
  await button(page, "Share").click();
  await expect(notices(page)).toContainText(/link cannot carry tiny-marian@\w+, which came from a folder/);

  const reader = await (await browser.newContext()).newPage();
  await reader.goto(page.url());
  await expect(notices(reader).first()).toContainText("A link cannot carry a model from a folder");
  await dropFolder(reader, tinyFolder("tiny-marian"));
  await button(reader, "Add it").click();
  await expectModel(reader, "tiny-marian");
  await expect(notices(reader)).toHaveCount(0);
  await reader.context().close();

  await page.reload();
  await openDialog(page);
  await page.getByLabel("Choose a folder").setInputFiles(tinyFolder("tiny-marian"));
  await expect(dialog).toContainText("tiny-marian is a translator");
  expect(hub.requests).toEqual([]);
});

test("the paper's models, and those that come with Errata, are one click each", async ({ page, host, hub }) => {
  const { repository, revision: pinned } = shippedModel("flan-t5-small");
  // What Errata knows of the pinned revision would not fit the tiny checkpoint. The site's is an older one than main.
  const revision = "1".repeat(40);
  useHub(host, hub.address, (index) => index.replaceAll(pinned, revision));
  hub.repositories.set("Helsinki-NLP/opus-mt-en-de", { folder: tinyFolder("tiny-marian") });
  hub.repositories.set(repository, { folder: tinyFolder("tiny-t5"), older: { [revision]: tinyFolder("tiny-t5") } });
  await page.goto(host.url + tinyLink());
  await openMenu(page);
  const papers = group(page, "The paper’s models").getByRole("button");
  await expect(papers).toContainText(PAPER_MODELS.map(({ id }) => id));
  await expect(papers.last()).toContainText(/non-commercial.*2\.5 GB/);
  await button(page, /^opus-mt-en-de English to German get 298 MB/).click();
  await expectModel(page, "opus-mt-en-de");
  await openMenu(page);
  await expect(papers).toHaveCount(7);
  await button(page, /^flan-t5-small .* get 311 MB/).click();
  await expectModel(page, "flan-t5-small");
  await expect.poll(() => linkKeys(page)).toMatchObject({ hub: repository, rev: revision });
});

test("the corpus page's link carries the model that a corpus runs on", async ({ page, host, hub }) => {
  await page.goto(`${host.url}corpus/#v=2&hub=${MARIAN}`);
  await expect(offer(page, MARIAN)).toContainText("study a corpus with it");
  await expect(page.locator("#overview")).toBeVisible();
  expect(hub.requests).toEqual([]);
  await button(page, "Download the model").click();
  await expectModel(page, "tiny-marian");
  await expect(offer(page, MARIAN)).toHaveCount(0);
  for (const [name, carried] of [["t5-small"], ["tiny-marian", MARIAN]]) {
    await openMenu(page);
    await button(page, new RegExp(`^${name}\\b.* \\d`)).click();
    await expect.poll(() => linkKeys(page).hub).toBe(carried);
  }
  expect(Object.keys(linkKeys(page))).toEqual(expect.arrayContaining(["rev", "size"]));
});

test("a site that is exported with --no-hub offers nothing, and a hub link says so", async ({ page, host }, info) => {
  const folder = info.outputPath("site");
  const { status, stderr } = await errata(["export", folder, "--model", "tiny-t5", "--no-hub"]);
  expect(status, stderr).toBe(0);
  const { hub } = JSON.parse(readFileSync(join(folder, "models/index.json"), "utf8"));
  expect(hub).toBeNull();
  useHub(host, hub);

  const outside = watchOutside(page, host);
  await page.goto(host.url + hubLink(MARIAN));
  await expect(offer(page, MARIAN)).toContainText("turned off adding models");
  await openMenu(page);
  await expect(group(page, "On this site")).toBeVisible();
  await expect(button(page, /^Download|^Add a model|opus-mt| get /)).toHaveCount(0);
  await button(page, /^distilgpt2 .* not here/).click();
  await expect(page.getByRole("dialog")).toContainText("errata export FOLDER --model t5-small,tiny-t5,distilgpt2");
  expect(outside()).toEqual([]);
});
