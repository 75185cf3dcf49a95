import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { axe } from "./support/axe.ts";
import { drop, kept, pickModel, savedStudy } from "./support/own-work.ts";
import { button, link, notices, test } from "./support/page.ts";

const fault = (name: string) => ({ [name]: readFileSync(`fixtures/faults/${name}`) });
const reading = (page: Page) => page.getByRole("region", { name: "What was read" });
const column = (page: Page, name: string) => page.getByRole("combobox", { name: `Use ${name} as` });

/** Waits until the work on this file is listed first, and has ended. */
async function finished(page: Page, name: string, list = "Your studies") {
  await expect(kept(page, list).first()).toContainText(name);
  await expect(page.getByText("Choose a file")).toBeVisible();
}

test("the corpus page says what it read, asks when it is not sure, and takes corrections", async ({ page }) => {
  await page.goto(`/corpus/${link({ study: "" })}`);
  await pickModel(page, "tiny-marian");
  const noisyOf = async (name) => (await savedStudy(page, name)).examples.article.best[0].noisy.trim();

  await drop(page, fault("jfleg-paste.tsv"));
  await expect(reading(page)).toContainText(/\(TSV, UTF-8\): 2 pairs, 0 skipped; clean is column 1, noisy is column 2/);
  await expect(reading(page).getByRole("row").nth(1)).toContainText("We waited a hour");
  await finished(page, "jfleg-paste.tsv");
  expect(await noisyOf("jfleg-paste.tsv")).toBe("We waited an hour .");
  await button(page, "Swap the two").click();
  await expect(reading(page)).toContainText("clean is column 2, noisy is column 1");
  await finished(page, "jfleg-paste.tsv (2)");
  await expect(kept(page, "Your studies").last().getByRole("checkbox")).not.toBeChecked();
  expect(await noisyOf("jfleg-paste.tsv (2)")).toBe("We waited a hour .");

  await drop(page, fault("two-noisy-columns.csv"));
  await expect(notices(page)).toContainText("could be the noisy sentence");
  await expect(button(page, "Read it this way")).toBeDisabled();
  await column(page, "“clean”").selectOption("Clean");
  await column(page, "“noisy prep”").selectOption("Noisy");
  expect((await axe(page).include('[aria-label="What was read"]').analyze()).violations).toEqual([]);
  await button(page, "Read it this way").click();
  await expect(reading(page)).toContainText("noisy is “noisy prep”");
  await finished(page, "two-noisy-columns.csv");

  await drop(page, fault("french.txt"));
  await expect(notices(page)).toHaveText(
    /^french.txt seems to be in French, but the model reads English.Use it anyway$/,
  );
  await button(page, "Use it anyway").click();
  await expect(reading(page)).toContainText("french.txt (text, UTF-8): 4 sentences");
  await expect(page.getByText("Choose a file")).toBeVisible();

  const [learners, corrections] = ["We waited a hour.\nShe has two cat.", "We waited an hour.\nShe has two cats."];
  await drop(page, { "dev.ref0": corrections, "dev.src": learners });
  await finished(page, "dev.src");
  expect(await noisyOf("dev.src")).toBe("We waited a hour.");
  await drop(page, { "a.txt": corrections, "b.txt": learners });
  await expect(notices(page)).toContainText("do not say which corrects the other");
  await column(page, "“b.txt”").selectOption("Noisy");
  await button(page, "Read it this way").click();
  await finished(page, "a.txt");
  expect(await noisyOf("a.txt")).toBe("We waited a hour.");

  await drop(page, { "pairs.xlsx": readFileSync("fixtures/corpora/pairs.xlsx") });
  await expect(reading(page)).toContainText("Read pairs.xlsx (Excel)");
  await finished(page, "pairs.xlsx");
  await drop(page, { "blimp.json": readFileSync("fixtures/faults/minimal-pairs.jsonl") });
  await finished(page, "blimp.json");
  expect((await savedStudy(page, "blimp.json")).results.nounnum.n).toBe(3);
  await page.reload();
  await expect(page.getByText("Read blimp.json (JSON Lines, UTF-8): 3 pairs")).toBeVisible();
});

test("the divergence page reads each format, and asks about sides", async ({ page, host }) => {
  await page.goto(`${host.url}divergence/`);
  await expect(page.getByText(/^The tagger calls the pair/)).toBeVisible();
  for (const [name, pairs] of [
    ["translations.jsonl", 2],
    ["memory.tmx", 4],
    ["wikimatrix.tsv.gz", 4],
  ] as const) {
    await drop(page, fault(name));
    await expect(page.getByText(`Of ${pairs} pairs of ${name},`)).toBeVisible();
    await finished(page, name, "Your tagged corpora");
  }
  await drop(page, { ...fault("source-column.csv"), ...fault("bicleaner4.tsv") });
  await expect(notices(page)).toContainText("Two tables are not two sides");

  const english = "The museum opens at nine in the morning.\nThe river is very cold in winter.\nMy sister bought it.";
  const french = "Le musée ouvre à neuf heures.\nLa rivière est très froide en hiver.\nMa sœur a acheté un vélo rouge.";
  await drop(page, { "a.txt": french, "b.txt": english });
  await expect(notices(page)).toContainText("the second side is the English one");
  await expect(reading(page)).toBeInViewport();
  await column(page, "“b.txt”").selectOption("English");
  await button(page, "Read it this way").click();
  await expect(reading(page)).toContainText("source is “b.txt”, target is “a.txt”");
  await expect(page.locator("[lang=fr]").filter({ hasText: "Le musée ouvre" })).toBeVisible();
});
