import { expect } from "@playwright/test";
import stored from "../fixtures/stored/links-v1.json" with { type: "json" };
import {
  button,
  expectRecovered,
  field,
  link,
  linkKeys,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

const KEYS = { ...PAIR, mask: "3.5" };

test("opens a link of format 1 whole", async ({ page }) => {
  await page.goto(stored.sentence);
  expect(await shownAnalysis(page)).toMatchObject({
    noisy: "He waited to a hour & “then” left?",
    maskBoth: true,
    model: { target: "fr" },
  });
  await expect(notices(page)).toHaveCount(0);
  await expect(button(page, "excess")).toHaveAttribute("aria-pressed", "true");
  await expect(button(page, "“an” → “a”")).toHaveAttribute("aria-pressed", "true");
});

for (const [name, extra, message] of [
  ["a model that the site lacks", { model: "opus-mt-en-es" }, "no model “opus-mt-en-es”"],
  ["another revision", { rev: "0123abcd" }, "made with revision “0123abcd”"],
  ["a newer format", { v: "7", colour: "red" }, "newer Errata"],
  ["damage", { measure: "ga" }, "damaged: “measure=ga”"],
  ["a head that the model lacks", { mask: "3.5,9.9" }, "no head 9.9"],
] as const) {
  test(`names ${name} in a link, and keeps the rest`, async ({ page }) => {
    await page.goto(link({ ...KEYS, ...extra }));
    await expect(notices(page)).toContainText(message);
    expect(linkKeys(page)).toMatchObject(extra);
    await button(page, "influence").click();
    await expectRecovered(page, KEYS);
  });
}

test("survives a link a megabyte long", async ({ page }) => {
  await page.goto(link({ ...KEYS, noisy: "word ".repeat(200_000) }));
  await expect(notices(page)).toContainText("1,000,000 characters");
  await settled(page);
  await expect(page.locator("#sentence")).toContainText("the limit is 256");
  await field(page, "Noisy").fill(KEYS.noisy);
  await expectRecovered(page, KEYS);
});
