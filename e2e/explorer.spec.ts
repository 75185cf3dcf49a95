import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import Papa from "papaparse";
import { errata } from "../testing/cli.ts";
import { axe } from "./support/axe.ts";
import { drop, pickModel, sentences } from "./support/own-work.ts";
import { button, head, link, linkKeys, notices, shownAnalysis, test, transitionsEnded } from "./support/page.ts";

const STORED = "fixtures/stored/explorer-v1";
const ROWS = "study.explorer.jsonl.gz";
const stored = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(join(STORED, name))]));

const explorer = (page: Page) => page.locator("#explorer");
const shownRows = (page: Page) => explorer(page).locator("tbody tr[aria-rowindex]");
const chips = (page: Page) => page.getByRole("group", { name: "Selection" });
const parsed = (text: string) => Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

async function selection(page: Page) {
  await expect(explorer(page)).toHaveAttribute("aria-busy", "false");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, /rows? as CSV$/).click()]);
  return parsed(readFileSync(await file.path(), "utf8"));
}

/** Has the site list a study and its rows, in place of its own. Gives the requests for the rows. */
async function serveStudy(page: Page, folder: string) {
  const asked: string[] = [];
  await page.route("**/models/index.json", async (route) => {
    const catalog = await (await route.fetch()).json();
    const study = { name: "test", source: "en", target: "de", path: "test/study.json", rows: `test/${ROWS}` };
    for (const model of catalog.models) model.studies = model.id === "t5-small" ? [study] : [];
    await route.fulfill({ json: catalog });
  });
  await page.context().route("**/test/*", (route) => {
    const name = route.request().url().split("/").at(-1);
    if (name === ROWS) asked.push(name);
    return route.fulfill({ path: join(folder, name) });
  });
  return asked;
}

test("fetches a site's rows when asked, and the charts and the link follow a selection", async ({ page }, {
  outputDir,
}) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, "corpus.txt"), readFileSync("fixtures/corpora/everyday.txt"));
  const flags = "--limit 50 --error article,prep --damage --explorer --out study.json --rows rows.csv".split(" ");
  const { status, stderr } = await errata(["study", "corpus.txt", ...flags], {
    cwd: outputDir,
    env: { ERRATA_MATCH: "" },
  });
  expect(status, stderr).toBe(0);
  const all = parsed(readFileSync(join(outputDir, "rows.csv"), "utf8"));
  const articles = all.filter(({ type }) => type === "article");
  const expectSelected = async (rows) =>
    expect((await selection(page)).map(({ row }) => row)).toEqual(rows.map(({ row }) => row));

  const asked = await serveStudy(page, outputDir);
  await page.goto("/corpus/");
  await expect(page.locator("#heads")).toContainText("Click a head");
  expect(asked).toEqual([]);

  const best = articles[0].robustness_head_2;
  await head(page, 2, best).click();
  const ofHead = articles.filter((row) => row.robustness_head_2 === best);
  await expect(page.locator("#distance")).toContainText(
    `Follows the selection: ${ofHead.length} of ${articles.length}`,
  );
  await expect(page.locator("#attention")).toContainText("Does not follow");
  await expectSelected(ofHead);
  await page.getByRole("switch", { name: "As published" }).click();
  await expectSelected(articles.filter((row) => row.published_robustness_head_2 === best));
  await page.goBack();
  await page.reload();
  await expect(head(page, 2, best)).toHaveAttribute("aria-pressed", "true");
  await expectSelected(ofHead);
  await button(page, /^Remove the filter/).click();

  const replacement = page.getByRole("group", { name: "Replacements" }).getByRole("button").first();
  const name = await replacement.textContent();
  await replacement.click();
  await expectSelected(articles.filter((row) => row.replacement === name));
  await explorer(page).getByLabel("Type").selectOption("prep");
  await expect(chips(page)).toHaveCount(0);
  await button(page, "Layer 1, nouns").click();
  await expect(chips(page)).toContainText("layer 1 attends most to nouns");
  await button(page, /^Remove the filter/).click();

  await explorer(page).getByLabel("Type").selectOption("");
  const plot = page.locator("#cloud").getByRole("application");
  const inBrush = () => {
    const [last, damage] = ["last", "damage"].map((key) => linkKeys(page)[key].split(":").map(Number));
    const within = (value, [low, high]) => low <= Number(value.toFixed(4)) && Number(value.toFixed(4)) <= high;
    return all.filter((row) => within(row.distance_6, last) && within(row.damage, damage));
  };
  const { width, height } = await plot.boundingBox();
  await plot.dragTo(plot, {
    sourcePosition: { x: 0.2 * width, y: 1 },
    targetPosition: { x: 0.6 * width, y: height / 2 },
  });
  expect(linkKeys(page).last).toBe("0.2:0.6");
  await expectSelected(inBrush());
  await plot.press("ArrowRight");
  await plot.press("Shift+ArrowRight");
  expect(linkKeys(page).last).toBe("0.25:0.7");
  await expectSelected(inBrush());
  await transitionsEnded(page);
  expect((await axe(page).analyze()).violations).toEqual([]);
  await plot.press("Escape");

  await button(page, "Damage").click();
  const byDamage = await selection(page);
  expect([byDamage.length, byDamage]).toEqual([all.length, byDamage.toSorted((a, b) => b.damage - a.damage)]);
  await expect(shownRows(page).first().getByRole("link")).toHaveAttribute("title", byDamage[0].noisy);
  await shownRows(page).first().getByRole("link").focus();
  for (let row = 1; row <= 12; row++) {
    await page.keyboard.press("ArrowDown");
    await expect(page.locator(":focus")).toHaveAttribute("title", byDamage[row].noisy);
  }
  await page.locator(":focus").hover();
  await page.mouse.wheel(0, 1e6);
  await expect(shownRows(page).last().getByRole("link")).toHaveAttribute("title", byDamage.at(-1).noisy);
  expect(await shownRows(page).count()).toBeLessThan(30);
});

test("opens a row's own error on the sentence page, from a study that was dropped with its rows", async ({ page }) => {
  await page.goto(`/corpus/${link({ v: "2", study: "" })}`);
  await expect(page.getByText("Tick a study")).toBeVisible();
  await drop(page, stored(ROWS));
  await expect(notices(page)).toContainText("Drop it together with study.json");
  await drop(page, stored("study.json"));
  await expect(explorer(page)).toContainText("--explorer and drop both");
  await drop(page, stored("study.json", ROWS));
  await button(page, "Explore the sentences").click();
  await explorer(page).getByLabel("Type").selectOption("prep");
  await page.getByRole("searchbox").fill("a hour");
  const [row] = await selection(page);
  const [tab] = await Promise.all([page.waitForEvent("popup"), shownRows(page).getByRole("link").click()]);
  const { errors } = await shownAnalysis(tab);
  expect([errors.length, linkKeys(tab).error]).toEqual([2, "2"]);
  expect(errors[1].standardised.distance[6]).toBeCloseTo(row.distance_6, 1);
});

test("explores a study that was run in the tab, also after a reload", async ({ page }) => {
  await page.goto(`/corpus/${link({ v: "2", study: "" })}`);
  await pickModel(page, "tiny-t5");
  await drop(page, { "mine.txt": sentences(12) });
  await button(page, "Explore the sentences").click();
  await page.getByRole("searchbox").fill("waited 7 ");
  await expect(chips(page)).toContainText("1 of 12 words");
  await expect(page.locator("#cloud")).toContainText("Distance against the control’s");
  await page.reload();
  expect(await selection(page)).toMatchObject([{ line: 6, type: "article" }]);
});

test("says that rows did not arrive, and tries again", async ({ page }) => {
  await serveStudy(page, STORED);
  const cut = stored(ROWS)[ROWS].subarray(0, 900);
  await page.context().route(`**/${ROWS}`, (route) => route.fulfill({ body: cut }), { times: 1 });
  await page.goto(`/corpus/${link({ v: "2", search: "apple" })}`);
  await expect(notices(page)).toContainText("damaged or cut short");
  await button(page, "Try again").click();
  await expect(shownRows(page)).toHaveCount(1);
});
