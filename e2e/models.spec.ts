import { expect, type Page } from "@playwright/test";
import { errata } from "../testing/cli.ts";
import { largestDifference } from "../testing/numbers.ts";
import { tinyExpected } from "../testing/tiny-models.ts";
import {
  button,
  download,
  expectSameNumbers,
  field,
  link,
  linkKeys,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

async function pickModel(page: Page, id: string) {
  await button(page, /^Model /).click();
  await button(page, new RegExp(`^${id} \\d`)).click();
  await expect.poll(() => linkKeys(page).model).toBe(id);
}

for (const backend of ["wasm", "webgpu"]) {
  test(`an added model gives PyTorch's numbers on ${backend}, with no probes`, async ({ page }) => {
    const [{ clean, noisy, ids, distance, influence, robustness }] = (await tinyExpected("tiny-nllb")).cases;
    await page.goto(`/?backend=${backend}${link({ model: "tiny-nllb", precision: "fp32", clean, noisy })}`);
    const shown = await shownAnalysis(page);
    const [error] = shown.errors;
    expect(shown.ids).toEqual(ids);
    expect(
      largestDifference([error.distance, error.influence, error.robustness], [distance, influence, robustness]),
    ).toBeLessThan(1e-4);
    await expect(notices(page)).toHaveCount(0);
    await expect(page.locator("#probe")).toContainText("No probes are trained");
    await expect(page.locator("#attention").getByRole("img").first()).toBeVisible();
    expect(String(await download(page, "Export", /Python script/))).toContain("transformers");
  });

  test(`switching to another model and back on ${backend} gives the first result again, from one Worker`, async ({
    page,
  }) => {
    await page.goto(`/?backend=${backend}${link({ ...PAIR, model: "tiny-t5", mask: "1.2" })}`);
    const first = await shownAnalysis(page);
    const workers = page.workers().length;
    for (const id of ["tiny-marian", "tiny-t5"]) {
      await pickModel(page, id);
      await settled(page);
    }
    expectSameNumbers(await shownAnalysis(page), first);
    await expect(notices(page)).toHaveCount(0);
    await expect.poll(() => page.workers().length).toBe(workers);
  });
}

test("French is a source language", async ({ page }) => {
  await page.goto("/");
  await pickModel(page, "tiny-nllb");
  await page.getByRole("combobox", { name: "From" }).selectOption("fr");
  await expect(field(page, "Noisy")).toHaveValue(/un pomme/);
  await field(page, "Clean").fill("Il regarde l’arbre.");
  await settled(page);
  await button(page, "Inject article error").click();
  await expect(field(page, "Noisy")).toHaveValue(/^Il regarde (la|le|un|une|les|des) arbre\.$/);
  expect((await shownAnalysis(page)).errors).toMatchObject([{ type: "article", cleanText: "l’" }]);
});

test("offers the probes that a user trained", async ({ page }) => {
  const input = Array.from({ length: 40 }, (_, i) => `The ${i % 2 ? "pilot" : "baker"} found a box of ${i} keys.`).join(
    "\n",
  );
  await errata(["probe", "train", "-", "--model", "tiny-marian", "--error", "article", "--name", "mine"], { input });
  await page.goto(link({ ...PAIR, model: "tiny-marian" }));
  await page.getByRole("combobox", { name: "Probes" }).selectOption("mine");
  await expect(page.locator("#probe")).toContainText("against");
  expect(Object.keys((await shownAnalysis(page)).probes)).toEqual(["article"]);
  expect(linkKeys(page).probes).toBe("mine");
});
