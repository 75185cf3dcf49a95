import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { errata } from "../testing/cli.ts";
import { largestDifference } from "../testing/numbers.ts";
import {
  analyzeInTerminal,
  button,
  download,
  expectSameNumbers,
  field,
  head,
  link,
  linkKeys,
  notices,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

const DOGS = { clean: "Two dogs bark.", noisy: "Two dog bark." };
const SLOWLY = { timeout: 90_000 };
const open = (page: Page, keys: Record<string, string>) => page.goto(link({ v: "2", translate: "1", ...keys }));
const reading = (page: Page, id: string) => page.locator(`#${id} .reading`);

test("traces as the terminal does, applies a patch on a click, and keeps it in the link", async ({ page }) => {
  test.slow();
  await open(page, DOGS);
  await expect(reading(page, "foretelling")).toContainText("rank correlation", SLOWLY);
  const shown = JSON.parse(String(await download(page, "Export", "The trace as JSON")));
  const args = ["trace", "--clean", DOGS.clean, "--noisy", DOGS.noisy, "--maps", "words", "--json"];
  const printed = JSON.parse((await errata(args, { env: { ERRATA_MATCH: "wasm" } })).stdout);
  expect(largestDifference([shown.damage, shown.patched], [printed.damage, printed.patched])).toBeLessThan(1e-4);
  await expect(page.locator("#damage")).toContainText("80% of such errors");
  expect(String(await download(page, "Export: Which heads protect it?", "Download CSV"))).toContain(
    String(Number(shown.knockedOut[2][4].toFixed(6))),
  );
  expect(String(await download(page, "Export", "A Python script that recomputes both"))).toContain(
    `DECODER_INPUTS = [0, ${shown.output.slice(0, -1).join(", ")}]`,
  );
  expect((await new AxeBuilder({ page }).include("#second-half").analyze()).violations).toEqual([]);

  const cell = button(page, "Patch word 2, dog, at the embedding");
  await button(page, "Patch word 1, Two, at the embedding").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(cell).toHaveAttribute("aria-pressed", "true");
  const translationOf = (name: string) =>
    page.locator("#translations tr[aria-busy=false]").filter({ hasText: name }).locator("bdi");
  await expect(translationOf("Patched")).toHaveText(await translationOf("Clean").last().innerText());
  await expect.poll(() => linkKeys(page).patch).toBe("0:2");
  await page.reload();
  await expect(translationOf("Patched")).toBeVisible(SLOWLY);
  await field(page, "Noisy").fill("Two dogs barks.");
  await expect(translationOf("Patched")).toBeHidden();
  await expect.poll(() => linkKeys(page).patch).toBeUndefined();
});

test("follows the mask, takes whole layers and the mean, and stops a map and goes on", async ({ page }) => {
  test.slow();
  await open(page, DOGS);
  await button(page, "Stop: the knock-outs").click(SLOWLY);
  await expect(page.locator("#tracing")).toHaveAttribute("aria-busy", "false", SLOWLY);
  await expect(page.locator("#protection")).not.toContainText("rises most");
  await button(page, /^(Go on|Compute): the knock-outs$/).click();
  await expect(reading(page, "protection")).toContainText(/clearly protect/, SLOWLY);

  await button(page, "More ways to mask").click();
  await page.getByRole("group", { name: "Layer 2" }).getByRole("switch", { name: "all heads" }).click();
  await page.getByRole("group", { name: "Layer 3" }).getByRole("switch", { name: "feed-forward" }).click();
  await button(page, "its mean").click();
  await page.keyboard.press("Escape");
  await expect(head(page, 2, 7)).toHaveAttribute("aria-pressed", "true");
  await expect(reading(page, "damage")).toContainText("with both sentences masked", SLOWLY);
  await settled(page, SLOWLY);
  expect(linkKeys(page)).toMatchObject({ mask: "2.*,3.ff", ablation: "mean" });
  expectSameNumbers(
    await shownAnalysis(page),
    await analyzeInTerminal({ ...DOGS, mask: "2.*,3.ff", ablation: "mean" }),
  );
  await head(page, 2, 1).click();
  await expect.poll(() => linkKeys(page).mask).toBe("2.2,2.3,2.4,2.5,2.6,2.7,2.8,3.ff");
});

test("draws no share of a damage within the noise, and says what a long sentence's maps cost", async ({ page }) => {
  test.slow();
  await open(page, { clean: "It was a long day.", noisy: "It was a long day.", patch: "3:9" });
  await expect(notices(page)).toContainText("no patch 3:9");
  await expect(page.locator("#patching")).toContainText("no damage to trace", SLOWLY);
  await field(page, "Noisy").fill("");
  await expect(page.locator("#tracing[aria-busy=false] #damage")).toContainText("Nothing to measure yet");
  await field(page, "Noisy").fill("It was an long day.");
  await expect(page.locator("#patching")).toContainText("within the 8-bit noise", SLOWLY);
  await expect(page.locator("#patching [role=img], #protection [role=img]")).toHaveCount(0);

  const start = "The committee met in a small room of the old library and rejected both proposals, ".repeat(4);
  await open(page, {
    clean: `${start}so two dogs bark.`,
    noisy: `${start}so two dogs bark.`.replace("a small", "my small"),
  });
  await expect(button(page, "Compute: the patching map")).toBeVisible(SLOWLY);
  await expect(page.locator("#patching")).toContainText(/About \d+ (s|min)/);
});
