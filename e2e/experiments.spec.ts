import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { axe } from "./support/axe.ts";
import { button, download, link, linkKeys, test } from "./support/page.ts";

const shipped = (kind) => JSON.parse(readFileSync(`public/experiments/${kind}.json`, "utf8"));
const resultOf = ({ results }, test, beams) => results.find((one) => one.test === test && one.beams === beams);
const file = (name, text) => ({ name, mimeType: "application/json", buffer: Buffer.from(text) });

test("the experiments follow the link, and a dropped file takes the place of its kind", async ({ page, host }) => {
  await page.goto(`${host.url}divergence/${link({ test: "tico19", measure: "meteor" })}`);
  const [sweep, comparison] = [page.locator("#sweep"), page.locator("#comparison")];
  await expect(sweep.getByRole("heading", { name: "Is it less sure, token by token?" })).toBeVisible();
  await expect(comparison.getByRole("table")).toBeHidden();
  for (const part of [sweep, comparison]) await part.getByText("Every measure", { exact: true }).click();
  const bleuOf = (name) => comparison.getByRole("row", { name }).getByRole("cell").nth(1);
  for (const condition of shipped("comparison").conditions) {
    await expect(bleuOf(condition.name)).toContainText(resultOf(condition, "tico19", 1).measures.bleu.value.toFixed(1));
  }

  await sweep.getByLabel("Test set").selectOption("ntrex");
  expect(linkKeys(page)).toMatchObject({ test: "ntrex", measure: "meteor" });
  const csv = String(await download(page, "Export: Does quality fall?", "Download CSV"));
  const { differences } = resultOf(shipped("sweep").conditions.at(-1), "ntrex", 4);
  expect(csv).toContain(String(differences.meteor.value));
  const measures = String(await download(page, "Export: The systems’ measures", "Download CSV"));
  const last = shipped("comparison").conditions.at(-1);
  const { value, low, high } = resultOf(last, "ntrex", 1).measures.bleu;
  expect(measures).toContain([last.name, last.pairs, value, low, high].join(","));

  const own = readFileSync("fixtures/stored/experiment-v1/experiment.json", "utf8");
  const chooser = page.getByLabel("Choose results");
  await chooser.setInputFiles(file("mine.json", own.replaceAll("DIV-FACTORIZED", "<b>mine</b>")));
  await expect(comparison.getByRole("rowheader")).toHaveText([/^DIV-AGNOSTIC/, "<b>mine</b>"]);
  await expect(sweep).toContainText("Errata’s own run");
  await chooser.setInputFiles(file("cut.json", own.slice(0, 100)));
  await expect(page.locator("#own-results").getByRole("alert")).toContainText("cut.json");
  await expect(comparison).toContainText("From mine.json");
  await button(page, "Back to Errata’s results").click();
  await expect(comparison.getByRole("rowheader")).toHaveCount(3);
  expect((await axe(page).include(["#sweep"]).include(["#comparison"]).analyze()).violations).toEqual([]);
});
