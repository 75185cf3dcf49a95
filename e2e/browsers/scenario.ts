import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { sentences } from "../support/own-work.ts";
import { link, PAIR } from "../support/page.ts";
import type { Tab } from "./tab.ts";

declare const watched: { saved: Blob[]; uncaught: string[] };

const button = (name: string) => `//button[@aria-label="${name}" or normalize-space()="${name}"]`;

const texts = (tab: Tab, selector: string) =>
  tab.evaluate((all) => [...document.querySelectorAll(all)].map((element) => element.textContent), selector);

async function open(tab: Tab, url: string) {
  await tab.open(url);
  await tab.evaluate(() => {
    const [saved, uncaught] = [[], []];
    Object.assign(window, { watched: { saved, uncaught } });
    addEventListener("error", ({ message }) => uncaught.push(message));
    addEventListener("unhandledrejection", ({ reason }) => uncaught.push(String(reason)));
    // WebDriver cannot read a download, so the file is taken on its way out, and not saved.
    const createObjectURL = URL.createObjectURL;
    URL.createObjectURL = (blob: Blob) => {
      saved.push(blob);
      return createObjectURL(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
}

/** Waits for a text on the page. An alert or an uncaught error ends the wait, and fails. */
async function shows(tab: Tab, selector: string, text: string) {
  let faults: string[];
  await expect
    .poll(async () => {
      const shown = (await texts(tab, selector)).join();
      faults = [...(await texts(tab, "main [role=alert]")), ...(await tab.evaluate(() => watched.uncaught))];
      return faults.length > 0 ? text : shown;
    }, `${selector} shows its text`)
    .toContain(text);
  expect(faults, "alerts and uncaught errors").toEqual([]);
}

export async function photograph(tab: Tab, name: string) {
  writeFileSync(test.info().outputPath(`${name}.png`), await tab.screenshot());
}

async function saved(tab: Tab, name: string) {
  await tab.click(button(name));
  return JSON.parse(await tab.evaluate(() => watched.saved.pop().text()));
}

async function analysis(tab: Tab, text: string) {
  await shows(tab, "#results[aria-busy=false]", text);
  await tab.click(button("Export"));
  return saved(tab, "The analysis as JSON");
}

/** A link, a mask, a translation and a dropped file. Gives what the pages exported, and leaves a picture of each. */
export async function runScenario(tab: Tab, address: string) {
  await open(tab, `${address}?backend=wasm${link(PAIR)}`);
  await shows(tab, "body", "Running on WASM");
  const linked = await analysis(tab, "Is it repaired?");
  await tab.click(button("Layer 1, head 3"));
  const masked = await analysis(tab, "The mask moves");

  await tab.click(button("Translate"));
  for (const row of ["Clean", "Noisy", "Masked"]) await shows(tab, "tr[aria-busy=false] th", row);
  const translations = await texts(tab, "tr[aria-busy=false] bdi");
  await photograph(tab, "sentence");

  await open(tab, `${address}corpus/?backend=wasm${link({ v: "2", study: "" })}`);
  await shows(tab, "main", "Tick a study");
  await tab.evaluate((corpus) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([corpus], "mine.txt"));
    document.querySelector("main").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, sentences(3));
  await shows(tab, '[aria-label="Your studies"]', "mine.txt");
  await expect.poll(async () => (await texts(tab, '[aria-label="Your studies"]')).join()).not.toContain("(partial)");
  const study = await saved(tab, "Download the study of mine.txt");
  await shows(tab, "#heads", "In mine.txt");
  await photograph(tab, "corpus");

  return { linked, masked, translations, study };
}
