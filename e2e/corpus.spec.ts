import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import stored from "../fixtures/stored/links-v1.json" with { type: "json" };
import { showStudy } from "../lib/study/shown.ts";
import { errata } from "../testing/cli.ts";
import { largestDifference } from "../testing/numbers.ts";
import { drop, pickModel, savedStudy, sentences } from "./support/own-work.ts";
import { button, download, link, linkKeys, notices, PAIR, shownAnalysis, test } from "./support/page.ts";

const shipped = JSON.parse(readFileSync("public/studies/t5-small/en-de.default.json", "utf8"));

/** As the page shows it to someone who has chosen nothing. */
const usual = showStudy(shipped, false);
const errorWords = `${shipped.results.article.n.toLocaleString("en")} error words`;

async function openCorpusPage(page: Page) {
  await page.goto("/corpus/#v=2");
  await expect(page.locator("#distance")).toContainText(errorWords);
}

test("opens on the shipped study with no model download, and overlays the paper", async ({ page, host }) => {
  await page.goto(`${host.url}corpus/#v=2`);
  const { distance } = usual.results.article;
  await expect(page.locator("#distance")).toContainText(
    `to ${distance[usual.published ? "published" : "meanWord"][6].toFixed(2)}`,
  );
  expect(host.requests.filter((path) => /^(models\/files|runtime)/.test(path))).toEqual([]);

  await page.getByRole("switch", { name: "As published" }).setChecked(true);
  await expect(page.locator("#distance")).toContainText(
    `to ${shipped.results.article.distance.published[6].toFixed(2)}`,
  );
  await button(page, "The paper’s curves").click();
  await page.getByRole("checkbox", { name: "NLLB en-es", exact: true }).check();
  await page.keyboard.press("Escape");
  expect(linkKeys(page).paper).toBe("nllb.en-es.base");
  const svg = String(await download(page, "Export: Is it repaired?", "Download SVG"));
  for (const part of ["paper: NLLB en-es", "of other models", ">12<"]) expect(svg).toContain(part);
  await page.goBack();
  await expect(page.locator("#distance")).not.toContainText("paper:");
});

test("opens a link of format 1 whole", async ({ page }) => {
  await page.goto(`/corpus/${stored.corpus}`);
  for (const part of ["en-fr", "en-de", "control"]) await expect(page.locator("#distance")).toContainText(part);
  await expect(page.locator("#agreement")).toContainText("paper: OPUS-MT fr-es");
  await expect(notices(page)).toHaveCount(0);
  const keys = Object.fromEntries(new URLSearchParams(stored.corpus.slice(1)));
  expect(linkKeys(page)).toEqual({ ...keys, v: "2", published: "1" });
});

test("runs a dropped corpus to the terminal's result, and opens its worst sentence", async ({ page }, {
  outputDir,
}) => {
  await page.goto(`/corpus/${link({ v: "2", study: "" })}`);
  await expect(page.getByText("Tick a study")).toBeVisible();
  const corpus = sentences(8);
  await drop(page, { "mine.txt": corpus });
  await expect(page.getByRole("checkbox", { name: /^mine.txt.*de$/ })).toBeChecked();
  const study = await savedStudy(page, "mine.txt");

  const out = join(outputDir, "study.json");
  await errata(["study", "-", "--out", out], { input: corpus });
  const expected = JSON.parse(readFileSync(out, "utf8"));
  expect(study.corpus.sha256).toBe(expected.corpus.sha256);
  for (const type of ["article", "nounnum", "prep"]) {
    const curves = ({ results }) => [
      results[type].distance.published,
      results[type].distance.meanWord,
      results[type].heads.gain,
      results[type].standardised.distance.meanWord,
    ];
    expect(largestDifference(curves(study), curves(expected))).toBeLessThan(2e-4);
  }

  const distance = page.locator("#distance");
  await expect(distance).toContainText(`to ${study.results.article.standardised.distance.meanWord[6].toFixed(2)}`);
  const [opened] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("region", { name: "Furthest from it" }).getByRole("link").first().click(),
  ]);
  const [worst] = study.examples.article.standardised.worst;
  const [error] = (await shownAnalysis(opened)).errors;
  expect(largestDifference(error.standardised.distance, worst.distance)).toBeLessThan(2e-4);

  await page.getByRole("switch", { name: "As published" }).click();
  await expect(distance).toContainText(`to ${study.results.article.distance.published[6].toFixed(2)}`);
  expect(linkKeys(page).published).toBe("1");
});

test("fills in as it goes, and Stop keeps the partial result", async ({ page }) => {
  await openCorpusPage(page);
  await pickModel(page, "tiny-marian");
  await drop(page, { "long.txt": sentences(30_000) });
  await expect(page.locator("#heads")).toContainText("In long.txt");
  await button(page, "Stop").click();
  await expect(page.getByText("Choose a file")).toBeVisible();
  const study = await savedStudy(page, "long.txt");
  expect(study).toMatchObject({ partial: true, results: { article: { n: study.sentences } } });
  expect(study.sentences).toBeLessThan(30_000);
});

test("shows a dropped study file, and names what is wrong with a bad file", async ({ page }) => {
  await openCorpusPage(page);
  await drop(page, {
    "other.json": JSON.stringify({ ...shipped, corpus: { ...shipped.corpus, name: "<i>mine</i>" } }),
  });
  await expect(page.locator("#heads")).toContainText("In <i>mine</i>");
  await page.locator("#causal").scrollIntoViewIfNeeded();
  await drop(page, { "newer.json": JSON.stringify({ ...shipped, version: 99 }) });
  await expect(notices(page)).toContainText("format version 99");
  await expect(notices(page)).toBeInViewport();
  await drop(page, { "empty.json": JSON.stringify({ ...shipped, results: {} }) });
  await expect(notices(page)).toContainText("empty.json has no error word");
  await drop(page, { "photo.txt": "\0\0\0\u0001" });
  await expect(notices(page).last()).toContainText(/photo.txt.*binary/);
});

test("the sentence page shows the corpus band, and the corpus mean on request", async ({ page }) => {
  await page.goto(link({ v: "2", ...PAIR, published: "1" }));
  await expect(page.locator("#distance")).toContainText("80% of such errors in ntrex");
  await page.getByRole("switch", { name: /Corpus mean/ }).click();
  const highest = Math.max(...shipped.results.article.heads.gain.flat());
  await expect(page.locator("#heads")).toContainText(`highest mean gain, ${highest.toFixed(3)}`);
  await expect(page.locator("#attention")).toContainText(errorWords);
});
