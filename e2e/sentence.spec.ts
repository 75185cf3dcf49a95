import { gzipSync } from "node:zlib";
import { expect, type Route } from "@playwright/test";
import golden from "../fixtures/t5-small.golden.json" with { type: "json" };
import { sum } from "../lib/base/arrays.ts";
import opening from "../lib/site/stores/sentence/first-example.json" with { type: "json" };
import { largestDifference } from "../testing/numbers.ts";
import {
  analyzeInTerminal,
  button,
  expectSameNumbers,
  field,
  head,
  link,
  linkKeys,
  PAIR,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

test("opens on shipped numbers with under 300 KB of script, then on threaded WASM, with nothing to scroll", async ({
  page,
}) => {
  // No Worker starts without the list of models, so all that is counted is all that the paint can have needed.
  const index = new Promise<Route>((held) => void page.route("**/models/index.json", held, { times: 1 }));
  const files: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (["script", "document"].includes(response.request().resourceType())) files.push(response.body());
  });
  await page.goto("/");
  await expect(page.locator("#distance")).toContainText("from 0.96 to 0.21");
  await expect(page.getByText("Shipped numbers")).toBeVisible();
  const bytes = sum((await Promise.all(files)).map((file) => gzipSync(file).length));
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(300_000);

  await (await index).continue();
  await settled(page);
  await expect(page.getByText("Shipped numbers")).toBeHidden();
  await expect(page.locator("#distance")).toContainText("from 0.96 to 0.21");
  await expect(page.locator("#distance")).toContainText("standardised distance");
  await expect(page.locator("#distance")).toContainText("controls: ");
  await expect(page.getByText(/Running on WASM, \d+ thread/)).toBeVisible();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await button(page, "Mask Robustness Heads").click();
  await expect(page.locator("#distance")).toContainText("The mask moves");
  await settled(page);
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThanOrEqual(900);
  expect(linkKeys(page).mask).toBe(
    opening.errors[0].standardised.robustnessHeads.map((index, layer) => `${layer + 1}.${index}`).join(),
  );

  await button(page, "Clear mask").click();
  await page.getByRole("switch", { name: "As published" }).click();
  const published = opening.errors[0].distance.map((value) => value.toFixed(2));
  await expect(page.locator("#distance")).toContainText(`from ${published[0]} to ${published[6]}`);
  await expect(page.locator("#distance")).toContainText("final norm");
});

test("types, injects, masks and shares; a fresh browser and the terminal give the same numbers", async ({
  page,
  browser,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await settled(page);
  const clean = "The committee rejected both photographs.";
  await field(page, "Clean").clear();
  await field(page, "Clean").pressSequentially(clean);
  await expect(field(page, "Noisy")).toHaveValue(clean);
  await settled(page);
  await expect(button(page, /Inject preposition error: No /)).toBeVisible();

  // "The committees" would be good English, so only one noun takes a sure error.
  const expected = golden.cases[4];
  await button(page, "Inject noun number error").click();
  await expect(field(page, "Noisy")).toHaveValue(expected.noisy);
  await head(page, 1, 3).click();
  await head(page, 3, 5).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await expect(head(page, 3, 6)).toHaveAttribute("aria-pressed", "true");

  const shown = await shownAnalysis(page);
  expect(largestDifference(shown.errors[0].distance, expected.distance)).toBeLessThan(0.02);
  expect(largestDifference(shown.unmasked.errors[0].distance, golden.cases[3].distance)).toBeLessThan(0.02);
  const printed = await analyzeInTerminal({ clean, noisy: expected.noisy, mask: expected.mask });
  expectSameNumbers(shown, printed);
  const standardised = ({ errors: [error] }) => [
    [error.standardised.distance, error.standardised.gain],
    error.controls.map(({ distance }) => distance),
  ];
  expect(largestDifference(standardised(shown), standardised(printed))).toBeLessThan(1e-3);

  await button(page, "Share").click();
  const shared = await page.evaluate(() => navigator.clipboard.readText());
  const fresh = await (await browser.newContext()).newPage();
  await fresh.goto(shared);
  expectSameNumbers(await shownAnalysis(fresh), shown);
  await expect(fresh.locator("#distance")).toContainText(`to ${shown.errors[0].standardised.distance[6].toFixed(2)}`);
  await fresh.context().close();
});

test("gives PyTorch's numbers at fp32, with both sentences masked", async ({ page }) => {
  const { clean, noisy, mask, distance, robustness } = golden.cases[5];
  await page.goto(link({ precision: "fp32", clean, noisy, mask }));
  await page.getByRole("switch", { name: "Mask the clean sentence too" }).click();
  const [error] = (await shownAnalysis(page)).errors;
  expect(largestDifference([error.distance, error.robustness], [distance, robustness])).toBeLessThan(1e-4);
});

test("a click adds a history entry, and typing replaces it", async ({ page }) => {
  await page.goto(link(PAIR));
  await head(page, 2, 2).click();
  await page.getByRole("combobox", { name: "English to" }).selectOption("French");
  await field(page, "Noisy").pressSequentially("So ");
  expect((await shownAnalysis(page)).model.target).toBe("fr");

  await page.goBack();
  await expect(field(page, "Noisy")).toHaveValue(PAIR.noisy);
  expect(await shownAnalysis(page)).toMatchObject({ model: { target: "de" }, mask: [{ layer: 2, head: 2 }] });
  await page.goBack();
  await expect(head(page, 2, 2)).toHaveAttribute("aria-pressed", "false");
  await page.goForward();
  await expect(head(page, 2, 2)).toHaveAttribute("aria-pressed", "true");

  for (const name of ["Gallery", "Sentence"]) await page.getByRole("navigation").getByRole("link", { name }).click();
  await expect(head(page, 2, 2)).toHaveAttribute("aria-pressed", "true");
});

test("follows a picked replacement, a missing word and a selected head", async ({ page }) => {
  await page.goto(link(PAIR));
  await button(page, /Replace “for”/).click();
  await button(page, "to preposition").click();
  await expect(field(page, "Noisy")).toHaveValue("We waited a hour to the bus.");
  await expect(button(page, "“for” → “to”")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("combobox", { name: "Probe", exact: true })).toHaveValue("prep");

  await head(page, 4, 7).click({ modifiers: ["Shift"] });
  await page.mouse.move(0, 0);
  const { errors } = await shownAnalysis(page);
  const strip = page.getByRole("region", { name: "Attention over the words" });
  await expect(strip).toContainText("layer 4, head 7");
  await expect(strip.getByRole("listitem").nth(2)).toHaveAttribute(
    "title",
    errors[1].headAttention[3][6].words[1].toFixed(4),
  );

  await field(page, "Noisy").fill("We waited an hour for bus.");
  await expect(page.locator("#distance")).toContainText("The missing word moves its neighbour from 0.00");
});

test("gives exact values on hover and on focus", async ({ page }) => {
  // A link of version 1 opens as published, and so do the numbers at the top of the JSON.
  await page.goto(link(PAIR));
  const { errors, probes } = await shownAnalysis(page);
  await head(page, 5, 2).hover();
  await expect(page.locator("#heads")).toContainText(`gain ${errors[0].gain[4][1].toFixed(4)}`);
  await page.keyboard.press("Tab");
  await page.locator("#probe").getByRole("application").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.locator("#probe")).toContainText(
    `Layer 1, “a” (DET)probe score ${probes.article[1][2].toFixed(3)}`,
  );
});

test("answers odd input with a result or a plain hint", async ({ page }) => {
  await page.goto(link(PAIR));
  const part = page.locator("#sentence");
  await expect(field(page, "Noisy")).toHaveValue(PAIR.noisy);
  await field(page, "Noisy").fill("");
  await expect(part).toContainText("The noisy sentence is empty.");
  await field(page, "Noisy").fill(PAIR.clean.replace(" ", "   "));
  await expect(part).toContainText("have the same words");
  await field(page, "Noisy").fill("word ".repeat(300));
  await expect(part).toContainText("has 306 tokens");
  await field(page, "Noisy").fill("We <script>throw 1</script> </s> 🙂 “час”");
  await expect(part).toContainText("The model cannot spell");
  await expect(page.locator("#heads").getByRole("img").first()).toBeVisible();
});

test("fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const path of [
    `/${link({ clean: `${PAIR.clean} `.repeat(6), noisy: `${PAIR.noisy} `.repeat(6) })}`,
    "/corpus/",
    "/method/",
  ]) {
    await page.goto(path);
    await expect(page.locator("#heads").getByRole("img").first()).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("a mask moves the error's curve first, and then its controls", async ({ page }) => {
  await page.goto(`/${link(PAIR)}`);
  const before = await shownAnalysis(page);
  await page.evaluate(() => {
    const drawn = (window.drawn = []);
    const chart = document.querySelector("#distance [role=img]");
    new MutationObserver(() => drawn.push(chart.innerHTML)).observe(chart, {
      subtree: true,
      attributes: true,
      childList: true,
    });
  });
  await head(page, 1, 2).click();
  const after = await shownAnalysis(page);
  expect(new Set(await page.evaluate("drawn")).size).toBe(2);
  const { errors } = await analyzeInTerminal({ ...PAIR, mask: "1.2" });
  const controls = ([{ controls }]) => controls.map(({ distance }) => distance);
  expect(largestDifference(controls(after.errors), controls(errors))).toBeLessThan(1e-4);
  expect(largestDifference(controls(after.errors), controls(before.errors))).toBeGreaterThan(1e-3);
});
