import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { OFFLINE_LIST_PATH } from "../lib/site/offline-list.ts";
import { type BuilderHarness, builderHarness } from "../testing/builder-harness.ts";
import { errata } from "../testing/cli.ts";
import { startMockHub } from "../testing/mock-hub.ts";
import { button, field, link, linkKeys, notices, PAIR, settled, shownAnalysis, test } from "./support/page.ts";

declare const harness: BuilderHarness;

const MODEL = "tiny-t5";
const CORPORA_HOST = "https://raw.githubusercontent.com/**";

const dialog = (page: Page) => page.getByRole("dialog", { name: "Train probes" });
const rows = (page: Page) => dialog(page).getByRole("region", { name: "Your probes" }).getByRole("rowheader");
const text = (page: Page) => dialog(page).getByLabel("Text", { exact: true });

async function openDialog(page: Page, keys: Record<string, string> = {}) {
  await page.goto(link({ v: "2", ...PAIR, model: MODEL, ...keys }));
  await settled(page);
  await button(page, "Train probes").click();
}

function drop(page: Page, name: string, content: string) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  return dialog(page).getByLabel("Open a file of probes").setInputFiles(file);
}

async function downloaded(page: Page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download the probes").click()]);
  return readFileSync(await file.path(), "utf8");
}

const scratchFiles = (page: Page) =>
  page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    return (await Array.fromAsync((await root.getDirectoryHandle("errata-word-states")).keys())).length;
  });

test.beforeEach(({ context }) => context.route(CORPORA_HOST, (route) => route.abort()));

test("probes trained in the tab equal the command line's, give a study and its band, and travel as a file", async ({
  page,
  browser,
  baseURL,
}, info) => {
  const origins = new Set<string>();
  page.on("request", (request) => request.url().startsWith("http") && origins.add(new URL(request.url()).origin));
  await openDialog(page);
  await text(page).selectOption("everyday");
  await expect(dialog(page)).toContainText(
    /About \d+ (s|min) in this browser, on 256 sentences, with 64 more to check/,
  );
  await expect(dialog(page)).toContainText("too small for preposition probes");
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);
  await button(page, "Start training").click();
  await expect(rows(page)).toHaveText(["article", "noun number"]);
  await expect.poll(() => scratchFiles(page)).toBe(0);

  const out = info.outputPath("probes.json");
  const flags = ["--model", MODEL, "--error", "article,nounnum", "--epochs", "20", "--out", out];
  const { status, stderr } = await errata(["probe", "train", "everyday", ...flags]);
  expect(status, stderr).toBe(0);
  const printed = readFileSync(out, "utf8");
  expect(JSON.parse(await downloaded(page))).toEqual(JSON.parse(printed));

  await button(page, "Run a study").click();
  await button(page, "Start the study").click();
  const toCorpus = await dialog(page).getByRole("link", { name: "Open on the corpus page" }).getAttribute("href");
  await button(page, "Close").click();
  await page.reload();
  const shown = await shownAnalysis(page);
  expect(Object.keys(shown.probes)).toEqual(["article", "nounnum"]);
  await expect(page.locator("#probe")).toContainText(/false\s*alarms/);
  await expect(page.locator("#distance")).toContainText("everyday");
  await button(page, "Share").click();
  await expect(notices(page)).toContainText("cannot carry your probes");
  const shared = page.url();
  await page.goto(toCorpus);
  await expect(page.getByRole("checkbox", { name: /tiny-t5.*in-browser/ })).toBeChecked();
  await expect(page.locator("#overview").getByRole("img").first()).toBeVisible();
  expect([...origins]).toEqual([new URL(baseURL).origin]);

  const other = await (await browser.newContext()).newPage();
  await other.goto(shared);
  await expect(notices(other)).toContainText("trained in another browser");
  await button(other, "Train probes").click();
  for (const [change, refusal] of [
    [{ model: "t5-small", revision: "0" }, "not of tiny-t5"],
    [{ revision: "0" }, "trained on revision"],
    [{ target: "fr" }, "for English to French"],
  ] as const) {
    await drop(other, "probes.json", JSON.stringify({ ...JSON.parse(printed), ...change }));
    await expect(dialog(other).getByRole("alert")).toContainText(refusal);
  }
  await drop(other, "probes.json", printed);
  await expect(rows(other)).toHaveCount(2);
  await button(other, "Close").click();
  await expect(other.locator("#probe")).toContainText(/false\s*alarms/);
  expect((await shownAnalysis(other)).calibratedProbes).toEqual(shown.calibratedProbes);
  await expect(notices(other)).toHaveCount(0);

  await button(other, "Your probes").click();
  await button(other, "Remove the probes").click();
  await expect(other.locator("#probe")).toContainText("No probes are trained");
  await expect.poll(() => linkKeys(other).probes).toBeUndefined();
  await expect(notices(other)).toHaveCount(0);
  await button(other, "Put them back").click();
  await expect(rows(other)).toHaveCount(2);
  await other.context().close();
});

test("the page works during training, and a stop or a reload keeps the finished types and clears the states", async ({
  page,
}) => {
  await openDialog(page);
  const everyday = readFileSync("public/corpora/everyday.txt", "utf8");
  await drop(page, "few.txt", everyday.split("\n").slice(0, 30).join("\n"));
  await expect(dialog(page).getByRole("alert")).toContainText("few.txt has 30 sentences, which is too few");
  await drop(page, "mine.txt", everyday);
  for (const name of ["typo", "word order", "extra word"]) await dialog(page).getByLabel(name).check();
  await button(page, "Start training").click();
  await expect(rows(page).first()).toHaveText("article");
  await button(page, "Stop").click();
  await expect.poll(() => scratchFiles(page)).toBe(0);
  await expect(dialog(page).getByLabel("article")).not.toBeChecked();
  await expect(dialog(page).getByLabel("extra word")).toBeChecked();

  await button(page, "Start training").click();
  await button(page, "Close").click();
  await field(page, "Noisy").fill("We waited the hour for the bus.");
  await settled(page);
  await expect(button(page, /^Training… \d+%/)).toBeVisible();
  await expect.poll(() => scratchFiles(page)).toBe(1);
  page.on("dialog", (question) => question.accept());
  await page.reload();
  await expect.poll(() => scratchFiles(page)).toBe(0);
  expect(Object.keys((await shownAnalysis(page)).probes)).toContain("article");
});

test("a public corpus is fetched only on a click, and must have its checksum", async ({ page, context }) => {
  const asked = [];
  let body = Buffer.alloc(4e5);
  await context.route(CORPORA_HOST, (route) => {
    asked.push(route.request().headers().referer);
    return route.fulfill({ body, headers: { "access-control-allow-origin": "*" } });
  });
  await openDialog(page);
  await expect(button(page, "Download 1.5 MB")).toBeVisible();
  await text(page).selectOption("tico19");
  await expect(button(page, "Download 0.3 MB")).toBeVisible();
  expect(asked).toEqual([]);
  await button(page, "Download 0.3 MB").click();
  await expect(dialog(page).getByRole("alert")).toContainText("its checksum is wrong");
  expect(asked).toEqual([undefined]);

  if (!process.env.ERRATA_DATA) return;
  body = readFileSync(join(process.env.ERRATA_DATA, "tico19/tico19-test.eng"));
  await button(page, "Download 0.3 MB").click();
  await expect(button(page, "Start training")).toBeVisible();
});

test("a site that asks no other origin offers only its own sentences and the user's", async ({ page, host }) => {
  host.fault = (path, file, response) =>
    path === "models/index.json" && response.end(JSON.stringify({ ...JSON.parse(String(file)), hub: null }));
  await page.goto(host.url + link({ v: "2", ...PAIR, model: MODEL }));
  await button(page, "Train probes").click();
  await expect(text(page).getByRole("option")).toHaveText(["A file of your own", /^Everyday/]);
  const exported = (path: string) => readFileSync(join(process.env.E2E_EXPORT, path), "utf8");
  const { paths } = JSON.parse(exported(OFFLINE_LIST_PATH));
  const trains = (path: string) => /\.js$/.test(path) && /Timing a short trial|would flag nothing/.test(exported(path));
  expect(host.requests.filter(trains)).not.toEqual([]);
  expect(paths.filter((path) => trains(path) || path.startsWith("corpora/"))).toEqual([]);
  await text(page).selectOption("everyday");
  await expect(button(page, "Start training")).toBeVisible();
});

test("a model that the browser holds gets probes and a study too", async ({ page, host }) => {
  const hub = await startMockHub();
  host.moreFiles = await builderHarness("/lab/demo");
  host.fault = (path, file, response) =>
    path === "models/index.json" && response.end(JSON.stringify({ ...JSON.parse(String(file)), hub: hub.address }));
  await page.goto(`${host.url}builder/`);
  const [{ id }] = await page.evaluate(async () => {
    await harness.builder.add({ repository: "tiny/tiny-gpt2" });
    return harness.heldModels();
  });
  hub.stop();
  const agreement = { clean: "She walks to work.", noisy: "She walk to work." };
  await page.goto(host.url + link({ v: "2", ...agreement, model: id }));
  await settled(page);
  await button(page, "Train probes").click();
  for (const name of ["noun number", "agreement"]) await dialog(page).getByLabel(name).uncheck();
  await text(page).selectOption("everyday");
  await button(page, "Start training").click();
  await expect(rows(page)).toHaveText(["article"]);
  await drop(page, "again.json", await downloaded(page));
  await button(page, "Run a study").click();
  await expect(dialog(page).getByRole("region", { name: "Study" })).toContainText(/About \d+ (s|min) .* agreement/);
  await button(page, "Start the study").click();
  await expect(dialog(page).getByRole("link")).toBeVisible();
  await expect(page.locator("#distance")).toContainText("everyday");
  await expect(dialog(page).getByRole("alert")).toHaveCount(0);
  await expect.poll(() => linkKeys(page).probes).toBe("in-browser");
  await dialog(page).getByRole("link").click();
  await expect(button(page, `Model ${id}`)).toBeVisible();
  await expect(page.getByRole("checkbox", { name: /tiny-gpt2.*in-browser/ })).toBeChecked();
  await expect(notices(page)).toHaveCount(0);
});
