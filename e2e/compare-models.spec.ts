import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { fixed } from "../lib/figures/values.ts";
import { errata } from "../testing/cli.ts";
import { tinyFolder } from "../testing/tiny-models.ts";
import { axe } from "./support/axe.ts";
import { drop } from "./support/own-work.ts";
import { button, link, linkKeys, notices, test } from "./support/page.ts";

const STUDIES = ["public/studies/t5-small/en-de.everyday.json", "public/studies/distilgpt2/en-none.everyday.json.gz"];

test("compares a model that is not built, as the terminal does, and the link keeps the choice", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("/corpus/");
  const choice = page.getByRole("group", { name: "Models to compare" }).getByRole("checkbox", { name: /^distilgpt2/ });
  await expect(choice).not.toBeChecked();
  expect(fetched.filter((url) => url.includes("distilgpt2"))).toEqual([]);

  await choice.check();
  const [{ reading, differences }] = JSON.parse((await errata(["compare", ...STUDIES, "--json"])).stdout).pairs;
  const [{ beyond }] = differences;
  await expect(page.locator("#models-overview")).toContainText(`${reading} The differences are paired`);
  const ends = [beyond.first, beyond.second].map(({ points }) => fixed(100 * points.at(-1).value, 0));
  await expect(
    page.locator("#models-overview svg").getByText(ends.join(" vs "), { exact: true }).first(),
  ).toBeVisible();
  await button(page, "Compare the models on preposition errors").click();
  await page.getByRole("group", { name: "Measure to compare" }).getByRole("button", { name: "distance" }).click();
  await expect
    .poll(() => linkKeys(page))
    .toMatchObject({ models: "distilgpt2/en-none.everyday", error: "prep", across: "distance" });

  await page.reload();
  await expect(page.locator("#models-curves")).toContainText(
    /For preposition errors.*in distilgpt2 \(.*unrelated words/,
  );
  expect((await axe(page).include("#models").analyze()).violations).toEqual([]);
});

test("offers variants only beside a study of a model that has some", async ({ page }) => {
  await page.goto(`/corpus/${link({ v: "2", study: "distilgpt2/en-none.everyday" })}`);
  await expect(page.locator("#passed")).toBeVisible();
  await expect(page.getByRole("group", { name: "Variants" })).toHaveCount(0);
  await page.getByRole("checkbox", { name: "t5-small, English to German, everyday", exact: true }).check();
  await expect(page.getByRole("group", { name: "Variants" })).toBeVisible();
});

test("a long model name does not widen the page on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`/corpus/${link({ v: "2", study: "bert-base-cased/en-none.everyday" })}`);
  await expect(page.locator("#explorer")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("shows dropped studies of a causal model and a BERT, and compares them", async ({ page }, { outputDir }) => {
  const run = (...args: string[]) => errata(args, { env: { ERRATA_HOME: outputDir } });
  async function dropStudy(model: string, name: string, seed: string) {
    await run("add", tinyFolder(model), "--no-probes");
    await run("study", "everyday", "--model", model, "--limit", "12", "--seed", seed, "--out", join(outputDir, name));
    await drop(page, { [name]: readFileSync(join(outputDir, name)) });
  }
  await page.goto(`/corpus/${link({ v: "2", study: "", models: "nowhere/en-none.everyday" })}`);
  await expect(notices(page)).toContainText("This site has no study");

  await dropStudy("tiny-roberta", "masked.json", "2");
  await expect(page.locator("#overview")).toContainText("no output");
  await dropStudy("tiny-gpt2", "causal.json.gz", "1");
  await expect(page.locator("#passed")).toContainText("The clean sentence is the less surprising in");
  await expect(page.locator("main")).not.toContainText(/translation|to none|en-none\b(?!\.)/);

  await page.getByRole("checkbox", { name: /^your study by tiny-roberta/ }).check();
  await expect(page.locator("#models-overview")).toContainText("unpaired, since their errors or controls were drawn");
});
