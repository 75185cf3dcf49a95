import { expect } from "@playwright/test";
import { axe } from "./support/axe.ts";
import { drop, pickModel, savedStudy } from "./support/own-work.ts";
import { button, field, injectMore, link, linkKeys, settled, shownAnalysis, test } from "./support/page.ts";

const clean = "My sister always drinks a cup of tea, and she can swim.";
const probe = (page) => page.getByRole("combobox", { name: "Probe", exact: true });

test("each type in the menu gives one sure error, with its own probe, controls and band", async ({ page }) => {
  await page.goto(`/${link({ v: "2", clean, noisy: clean })}`);
  await settled(page);
  const names = {
    agreement: "agreement",
    verbform: "verb form",
    typo: "typo",
    order: "word order",
    missing: "missing word",
    extra: "extra word",
  };
  for (const [type, name] of Object.entries(names)) {
    await injectMore(page, name);
    await expect(probe(page)).toHaveValue(type);
    await expect(page.locator("#probe")).toContainText(`The ${name} probe`);
    await expect(page.locator("#distance")).toContainText("such errors in everyday text");
    expect((await shownAnalysis(page)).errors).toMatchObject([{ type, mayBeGrammatical: false }]);
    await expect(page.getByText("A sure error")).toBeVisible();
  }
  await button(page, "Inject more types of error").click();
  expect((await axe(page).include("#inject").analyze()).violations).toEqual([]);
});

test("a change of no known type says that no probe fits, and one can still be chosen", async ({ page }) => {
  await page.goto(`/${link({ v: "2", clean: "She bought a house.", noisy: "She bought a horse." })}`);
  await expect(page.locator("#probe")).toContainText("No probe fits this change");
  await expect(page.locator("#distance")).not.toContainText("Repaired");
  await probe(page).selectOption("typo");
  await expect(page.locator("#probe")).toContainText("The typo probe never notices “horse”");
  await expect.poll(() => linkKeys(page).probe).toBe("typo");
});

test("a moved word is one error, which follows the clean sentence and goes whole with its word", async ({ page }) => {
  await page.goto(`/${link({ v: "2", clean: "She always drinks tea.", noisy: "She drinks always tea." })}`);
  const { errors } = await shownAnalysis(page);
  expect(errors).toMatchObject([{ kind: "moved", word: 2, cleanWord: 1 }]);
  await expect(page.locator("#distance")).toContainText("A grammatical change there");
  await field(page, "Clean").fill("She always drinks tea now.");
  await expect(field(page, "Noisy")).toHaveValue("She drinks always tea now.");
  await field(page, "Clean").fill("She never drinks tea now.");
  await expect(field(page, "Noisy")).toHaveValue("She never drinks tea now.");
});

test("a dropped corpus can be studied for one of the further types", async ({ page }) => {
  await page.goto(`/corpus/${link({ v: "2", study: "" })}`);
  await pickModel(page, "tiny-marian");
  await page.getByRole("combobox", { name: "Errors", exact: true }).selectOption("agreement");
  await drop(page, { "verbs.txt": "The train is late.\nThey are at the station.\n" });
  await expect(page.locator("#distance")).toContainText("Over 2 error words");
  expect(Object.keys((await savedStudy(page, "verbs.txt")).results)).toEqual(["agreement"]);
});
