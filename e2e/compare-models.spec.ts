import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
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
  const [{ reading }] = JSON.parse((await errata(["compare", ...STUDIES, "--json"])).stdout).pairs;
  await expect(page.locator("#models-overview")).toContainText(`${reading} The differences are paired`);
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
