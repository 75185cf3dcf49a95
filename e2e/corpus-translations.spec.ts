import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, download, linkKeys, test } from "./support/page.ts";

const shipped = (name: string) => JSON.parse(readFileSync(`public/studies/t5-small/en-de.${name}.json`, "utf8"));

test("sets the shipped scores beside the paper's, and adds those of MORPHEUS", async ({ page }) => {
  await page.goto("/corpus/");
  const row = (table: string, name: string) => page.locator(table).getByRole("row", { name });
  const [{ bleu }] = shipped("default").robustness.rows;
  await expect(row("#scores", "article")).toContainText(`${bleu.low.toFixed(2)} to ${bleu.high.toFixed(2)}`);
  await expect(row("#paper-scores", "article")).toContainText("3.47");
  await expect(page.locator("#paper-scores")).toContainText("of other models and text");
  const ours = String(await download(page, "Export: What do errors cost the translation?", "Download CSV"));
  expect(ours).toContain("BLEU clean,BLEU noisy,BLEU difference,BLEU low,BLEU high");
  expect(ours).toContain([bleu.clean, bleu.noisy, bleu.difference, bleu.low, bleu.high].join(","));
  expect(String(await download(page, "Export: In the paper", "Download CSV"))).toMatch(/paper: .*,article,.*,3.47,/);

  await page.getByLabel("Its model").selectOption({ label: "NLLB en-de" });
  expect(linkKeys(page).scores).toBe("nllb.en-de.base");
  await page.reload();
  await expect(row("#paper-scores", "MORPHEUS")).toContainText("7.77");

  const { results, robustness } = shipped("morpheus");

  await button(page, "MORPHEUS").click();
  await expect(page.locator("#distance")).toContainText(`${results.morpheus.n.toLocaleString("en")} error words`);
  await expect(page.locator("#probe")).toContainText(/the probe flags|The uncalibrated probe’s F1/);
  await expect(row("#scores", "MORPHEUS")).toContainText(robustness.rows[0].bleu.difference.toFixed(2));
});

test("draws the tracing, and the causal tests as paired differences, and exports their numbers", async ({ page }) => {
  await page.goto("/corpus/");
  for (const [name, title, measure] of [
    ["tracing", "Do errors then do more harm?", "damage"],
    ["default", "Do errors then cost more?", "chrfDifference"],
  ]) {
    const { testedOn, masked } = shipped(name).causal;
    await expect(page.locator("#causal")).toContainText(`N = ${testedOn}`);
    const { k, against } = masked.at(-1);
    const csv = String(await download(page, `Export: ${title}`, "Download CSV"));
    expect(csv).toContain(`\r\n${k},${Object.values(against.random[measure]).join(",")},`);
  }
  await button(page, "preposition").click();
  await expect(page.locator("#corpus-damage")).toContainText(
    shipped("tracing").results.prep.traced.damage.value.toFixed(2),
  );

  await page.goto("/corpus/#v=1&study=t5-small/en-fr.default");
  await expect(page.locator("#scores")).toContainText("No ticked study has references");
  await expect(page.locator("#causal")).toHaveCount(0);
});
