import { expect, type Page } from "@playwright/test";
import Papa from "papaparse";
import { drop, pickModel, savedStudy, sentences } from "./support/own-work.ts";
import {
  analyzeInTerminal,
  button,
  download,
  expectSameNumbers,
  head,
  link,
  linkKeys,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

const MODEL = { model: "tiny-marian" };

async function pick(page: Page, menu: "Variant" | "Compare with", name: string) {
  await button(page, new RegExp(`^${menu} `)).click();
  await button(page, new RegExp(`^${name} `)).click();
}

async function table(page: Page, title: string) {
  const csv = String(await download(page, `Export: ${title}`, "Download CSV"));
  return Papa.parse(csv, { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
}

test("compares two variants under a mask, with the terminal's numbers for each", async ({ page }) => {
  const flags = { ...PAIR, ...MODEL, mask: "1.2" };
  const inTerminal = Promise.all([{ ...flags, variant: "mine" }, flags].map((each) => analyzeInTerminal(each)));
  await page.goto(link({ v: "2", ...PAIR, ...MODEL }));
  await button(page, /^Model /).click();
  await expect(button(page, /^tiny-marian/)).toHaveCount(1);
  await page.keyboard.press("Escape");
  await pick(page, "Variant", "mine");
  await pick(page, "Compare with", "Base");
  await expect(head(page, 1, 2)).toHaveCount(3);
  await head(page, 1, 2).last().click();
  await settled(page);
  expect(linkKeys(page)).toMatchObject({ ...flags, variant: "mine", compare: "base" });

  const [mine, base] = await inTerminal;
  expectSameNumbers(JSON.parse(String(await download(page, "Export", "mine: The analysis as JSON"))), mine);
  expectSameNumbers(JSON.parse(String(await download(page, "Export", "Base: The analysis as JSON"))), base);
  const [ends, gains] = [(error) => error.distance.at(-1).toFixed(2), (error) => error.gain.flat()].map((read) =>
    [mine, base].map(({ errors }) => read(errors[0].standardised)),
  );
  await expect(page.locator("#distance")).toContainText(`ends at ${ends[0]} in mine and ${ends[1]} in Base`);
  expect(gains[0]).not.toEqual(gains[1]);
  const rows = await table(page, "Which heads repair it?");
  gains[0].forEach((gain, cell) => expect(rows[cell]["mine − Base"]).toBeCloseTo(gain - gains[1][cell], 4));
  expect(rows[0].about).toMatch(/Model: tiny-marian~mine .*Model: tiny-marian .*Mask: 1.2/);
  const svg = String(await download(page, "Export: What do they look at?", "Download SVG"));
  for (const caption of [">mine<", ">Base<", ">Difference<"]) expect(svg).toContain(caption);

  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await pick(page, "Compare with", "nothing");
  expectSameNumbers(await shownAnalysis(page), mine);
  await expect(notices(page)).toHaveCount(0);
});

test("a link waits for a variant that is being built, and names one that the site lacks", async ({ page }) => {
  let built = false;
  await page.route("**/models/index.json", async (route) => {
    const index = await (await route.fetch()).json();
    const models = index.models.filter(({ id }) => id !== "tiny-marian~mine");
    await route.fulfill({ json: built ? index : { ...index, models, building: ["tiny-marian~mine"] } });
  });
  await page.goto(link({ ...PAIR, ...MODEL, variant: "mine" }));
  await expect(page.getByRole("group", { name: "Variants" })).toContainText("mine is on its way");
  await expect(page.locator("#results")).toHaveAttribute("aria-busy", "true");
  built = true;
  expect((await shownAnalysis(page)).model.id).toBe("tiny-marian~mine");
  await expect(notices(page)).toHaveCount(0);

  await page.goto(link({ ...PAIR, ...MODEL, variant: "mine", compare: "yours" }));
  await expect(notices(page)).toContainText("no variant “yours” to compare with");
});

test("runs a dropped corpus on both variants, and compares the same sentences even when stopped", async ({ page }) => {
  await page.goto(`/corpus/${link({ v: "2", study: "", paper: "", variant: "mine", compare: "base" })}`);
  await pickModel(page, "tiny-marian");
  const buffer = Buffer.from("We waited an hour for the bus.\nShe found a key in the garden.\nThe dog ate a bone.");
  await page.locator("input[type=file]").setInputFiles({ name: "three.txt", mimeType: "text/plain", buffer });
  await expect(page.locator("#heads")).toContainText(/differs most at .* in mine and .* in Base/);
  await expect(page.getByText("Choose a file")).toBeVisible();
  const last = (await table(page, "Is it repaired?")).at(-1);
  expect(last["mine (N = 3)"]).not.toBe(last["Base (N = 3)"]);
  await expect(page.locator("#distance")).toContainText(`${last["Base (N = 3)"].toFixed(3)} in Base`);
  await expect(page.getByRole("region", { name: "Furthest from it" }).getByRole("link").first()).toHaveAttribute(
    "href",
    /model=tiny-marian&variant=mine&/,
  );

  // An earlier file of the same name is no twin.
  await drop(page, { "three.txt": sentences(30_000) });
  await expect(page.getByText("The variants are compared when the study ends, or is stopped.")).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.locator("#heads")).toContainText(/differs most at .* in mine and .* in Base/);
  const stopped = [await savedStudy(page, "three.txt (2)", 0), await savedStudy(page, "three.txt (2)", 1)];
  expect(stopped.map(({ model }) => model.id).sort()).toEqual(["tiny-marian", "tiny-marian~mine"]);
  const [first, second] = stopped.map(({ partial, sentences, results }) => [partial, sentences, results.article.n]);
  expect(first).toEqual(second);
  expect(first[0]).toBe(true);
  for (const name of ["mine", "Base"])
    await expect(page.locator("#distance")).toContainText(`${name} (N = ${first[2]})`);
});

test("the server builds the shipped variants, which bring their probes and studies", async ({ page }) => {
  const keys = { variant: "noise-prep", compare: "base" };
  await page.goto(link({ ...keys, clean: "He is interested in music.", noisy: "He is interested on music." }));
  await settled(page);
  const [tuned, base] = [
    JSON.parse(String(await download(page, "Export", /^Noise.*The analysis as JSON/))),
    JSON.parse(String(await download(page, "Export", "Base: The analysis as JSON"))),
  ];
  expect(tuned.errors[0].distance.at(-1)).toBeLessThan(base.errors[0].distance.at(-1));
  expect(tuned.probeQuality.prep.f1).not.toEqual(base.probeQuality.prep.f1);

  await page.goto(`corpus/${link({ ...keys, error: "prep" })}`);
  await expect(
    page.getByText(/With preposition errors, BLEU drops by .* in Noise-Finetuned and .* in Base/),
  ).toBeVisible();
  await expect(notices(page)).toHaveCount(0);
});
