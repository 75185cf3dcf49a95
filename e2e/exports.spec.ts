import { expect } from "@playwright/test";
import Papa from "papaparse";
import { button, download, link, shownAnalysis, test } from "./support/page.ts";

const KEYS = { clean: "=1+1 <b>an</b> hour & @home \u0001", noisy: "=1+1 <b>a</b> hour & @home \u0001", mask: "3.5" };

test("every chart exports as SVG, PNG and CSV, with the user's text as text", async ({ page }) => {
  await page.goto(link(KEYS));
  const { errors } = await shownAnalysis(page);
  const tables = [];
  for (const title of await page
    .locator("#results section")
    .evaluateAll((panels) => panels.map((panel) => panel.ariaLabel))) {
    const menu = `Export: ${title}`;
    const svg = await page.evaluate(
      (source) => {
        const file = new DOMParser().parseFromString(source, "image/svg+xml");
        return {
          strays: file.querySelectorAll("parsererror, b").length,
          text: file.documentElement.textContent,
          source,
        };
      },
      String(await download(page, menu, "Download SVG")),
    );
    expect(svg.strays).toBe(0);
    expect(svg.source).not.toContain("var(");
    for (const part of [title, "unmasked", "Mask: 3.5", "Model: t5-small", "<b>a</b> hour &"])
      expect(svg.text).toContain(part);

    const png = await download(page, menu, "Download PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1800]);
    tables.push(
      Papa.parse(String(await download(page, menu, "Download CSV")), { header: true, skipEmptyLines: true }).data,
    );
  }

  const [probe, distance, heads] = tables;
  expect(tables).toHaveLength(4);
  expect(probe[0].about).toMatch(/Mask: 3.5.*Probe: article/);
  expect(probe.map(({ word }) => word)).toEqual(expect.arrayContaining(["'=", "'+", "'@"]));
  expect(Number(distance[6].masked)).toBeCloseTo(errors[0].distance[6], 5);
  expect(heads[2 * 8 + 4]).toMatchObject({ layer: "3", head: "5", gain: "0", marks: "masked" });

  expect(String(await download(page, /Export: Where layer/, "Download CSV"))).toContain("attention per word");
  await button(page, "Export: Is it repaired?").click();
  await button(page, "Show as a table").click();
  await expect(page.getByRole("dialog").getByRole("row").last()).toContainText(errors[0].distance[6].toFixed(4));
});
