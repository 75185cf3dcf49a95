import { expect, type Page } from "@playwright/test";
import { sentenceChrf } from "../lib/metrics/chrf.ts";
import { errata } from "../testing/cli.ts";
import { button, field, head, link, linkKeys, PAIR, settled, test, injectMore } from "./support/page.ts";

const row = (page: Page, name: string) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name }) });

async function translation(page: Page, name: string) {
  await expect(row(page, name)).toHaveAttribute("aria-busy", "false");
  return row(page, name)
    .locator("bdi")
    .evaluate((words) => words.textContent.replaceAll("‸", ""));
}

async function inTerminal(...args: string[]) {
  return (await errata(["translate", ...args])).stdout.trim();
}

test("loads the decoder on first use, and gives the terminal's three translations", async ({ page, host }) => {
  const keys = { clean: "The dogs bark at night.", noisy: "The dog bark at night.", mask: "1.1,1.2,1.3,2.4" };
  await page.goto(host.url + link(keys));
  await expect(page.getByText("ready offline")).toBeVisible();
  expect(page.workers()).toHaveLength(1);
  host.requests.length = 0;

  await page.getByRole("switch", { name: "Translate" }).click();
  const [clean, noisy] = [await translation(page, "Clean"), await translation(page, "Noisy")];
  expect(host.requests.filter((path) => path.startsWith("models/files/")).length).toBeGreaterThanOrEqual(6);
  expect([clean, noisy]).toEqual([await inTerminal(keys.clean), await inTerminal(keys.noisy)]);
  expect(await translation(page, "Masked")).toBe(await inTerminal(keys.noisy, "--mask", keys.mask));
  await expect(row(page, "Noisy").locator("mark")).toContainText(["Hund"]);
  await expect(row(page, "Noisy").getByRole("cell").first()).toHaveText(sentenceChrf(noisy, clean).toFixed(1));

  const reference = "Nachts bellen die Hunde.";
  await page.getByRole("textbox", { name: "Reference" }).fill(reference);
  await expect(row(page, "Clean").getByRole("cell").first()).toHaveText(sentenceChrf(clean, reference).toFixed(1));
  await expect.poll(() => linkKeys(page)).toMatchObject({ translate: "1", reference });
});

test("the charts do not wait for the decoder, a translation streams, and typing cancels it", async ({ page, host }) => {
  const long =
    "The committee met in a small room of the old library and rejected both proposals after a long debate, ".repeat(3);
  await page.goto(host.url + link({ clean: `${long}an hour ago.`, noisy: `${long}a hour ago.` }));
  await expect(page.getByText("ready offline")).toBeVisible();
  const held = [];
  host.fault = (path, file, response) => path.startsWith("models/files/") && held.push(() => response.end(file));
  await page.getByRole("switch", { name: "Translate" }).click();
  await expect(page.getByText("Loading the decoder")).toBeVisible();
  await head(page, 6, 1).click();
  await expect(page.locator("#distance")).toContainText("The mask moves");

  host.fault = null;
  for (const release of held) release();
  await expect(page.locator("tr[aria-busy=true] bdi span").nth(3)).toBeVisible();
  await field(page, "Noisy").fill(PAIR.noisy);
  await field(page, "Clean").fill(PAIR.clean);
  expect(await translation(page, "Noisy")).toBe(await inTerminal(PAIR.noisy));
});

test("MORPHEUS shows its search, can be stopped, and ends where the terminal's does", async ({ page }) => {
  const clean = "The children play with two dogs.";
  await page.goto(link({ clean, noisy: clean, greedy: "1" }));
  await settled(page);
  await injectMore(page, "MORPHEUS");
  await button(page, "Stop").click();
  await expect(page.getByRole("region", { name: "MORPHEUS" })).toBeHidden();
  await expect(field(page, "Noisy")).toHaveValue(clean);

  await injectMore(page, "MORPHEUS");
  await expect(page.getByRole("region", { name: "MORPHEUS" })).toContainText(/Going \w+, for “\w+”: \w+ \(BLEU/);
  const { noisy } = JSON.parse((await errata(["analyze", "--clean", clean, "--error", "morpheus", "--json"])).stdout);
  await expect(field(page, "Noisy")).toHaveValue(noisy);
  expect(await translation(page, "Noisy")).not.toBe(await translation(page, "Clean"));
});
