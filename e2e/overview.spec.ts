import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { axe } from "./support/axe.ts";
import { drop } from "./support/own-work.ts";
import { button, download, linkKeys, notices, test } from "./support/page.ts";

const shipped = (name: string) => JSON.parse(readFileSync(`public/studies/t5-small/en-de.${name}.json`, "utf8"));
const EXPORT = "Export: Which errors does this model notice, repair and survive?";

test("a first visit sees every type without scrolling or a model, and a row chooses the charts' type", async ({
  page,
  host,
}) => {
  const { results } = shipped("everyday");
  await page.goto(`${host.url}corpus/`);
  const picture = page.locator("#overview");
  await expect(picture.getByRole("button", { name: /^Chart the/ })).toHaveCount(9);
  await expect(picture).toBeInViewport({ ratio: 1 });
  await expect(picture.getByText("no gap to close")).toHaveCount(3);
  expect(host.requests.filter((path) => /^(models\/files|runtime)/.test(path))).toEqual([]);
  await expect(page.locator("#scores")).toContainText("ntrex");
  await expect(page.locator("#distance")).not.toContainText("ntrex");
  expect((await axe(page).include("#overview").analyze()).violations).toEqual([]);

  await button(page, "Chart the verb form errors").click();
  await expect(page.locator("#distance")).toContainText(`Over ${results.verbform.n} error words`);
  await page.keyboard.press("ArrowDown");
  await expect(picture).toContainText(`${results.typo.outcomes.all.damage.paired.control.value.toFixed(2)} (`);
  await page.keyboard.press("Enter");
  await expect(button(page, "Chart the typos")).toHaveAttribute("aria-pressed", "true");
  expect(linkKeys(page).error).toBe("typo");
});

test("keeps the choice of sure errors in the link and in the exports", async ({ page }) => {
  const { n, closed } = shipped("everyday").results.nounnum.outcomes.sure.paired;
  await page.goto("/corpus/");
  await button(page, "sure errors").click();
  expect(linkKeys(page).overview).toBe("sure");
  await page.reload();
  await expect(page.locator("#overview")).toContainText("These are the sure errors.");
  expect(String(await download(page, EXPORT, "Download CSV"))).toMatch(
    new RegExp(`noun number,Repaired,\\w+,[^,]+,${n},${closed.value},`),
  );
  expect(String(await download(page, EXPORT, "Download SVG"))).toMatch(/Survived.*; sure errors/s);
});

test("a first visitor can compare two variants, which have only the news study", async ({ page }) => {
  await page.goto("/corpus/");
  await expect(page.locator("#overview")).toContainText("everyday");
  await button(page, /^Compare with/).click();
  await page.getByRole("button", { name: /^Clean-Finetuned/ }).click();
  await expect(page.locator("#heads")).toContainText(/differs most at .* in Base and .* in Clean/);
  await expect(page.locator("#overview")).toContainText("ntrex");
  await expect(notices(page)).toHaveCount(0);
});

test("a link that names no study keeps to news, and an earlier release's study says what it lacks", async ({
  page,
}) => {
  await page.goto("/corpus/#v=2&error=prep&overview=sure");
  await expect(page.locator("#heads")).toContainText("In ntrex");
  const earlier = JSON.stringify(shipped("default"), (key, value) => (key === "outcomes" ? undefined : value));
  await drop(page, { "earlier.json": earlier.replace('"name":"ntrex"', '"name":"essays"') });
  await expect(page.locator("#overview")).toContainText("essays");
  await expect(page.locator("#overview-lacks")).toContainText("does not tell sure errors from possible ones");
  await expect(button(page, "sure errors")).toHaveCount(0);
});

test("keeps its words apart and inside a phone's width", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/corpus/");
  await expect(button(page, "Chart the typos")).toBeVisible();
  const boxes = await page
    .locator("#overview svg text")
    .evaluateAll((texts) =>
      texts.map((text) => ({ ...text.getBoundingClientRect().toJSON(), text: text.textContent })),
    );
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  expect(boxes.length).toBeGreaterThan(45);
  expect(boxes.filter((box) => box.right > 390 || boxes.some((other) => other !== box && overlap(box, other)))).toEqual(
    [],
  );
});
