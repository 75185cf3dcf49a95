// Uses the corpus page's explorer on 50,000 rows, and records the main thread's tasks of over 50 ms. The rows are a small
// study's, repeated and scattered, and all are of one type, so that every filter and chart goes through all of them.
// Usage: tsx bench/explorer.ts [ROWS]

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { tabulate } from "../lib/base/arrays.ts";
import { seededRandom } from "../lib/base/random.ts";
import { DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { readCatalog } from "../lib/model/node/catalog.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { explorerPath, INDEX_PATH, MODELS_MOUNT } from "../lib/model/pack/layout.ts";
import { readJson } from "../lib/node/files.ts";
import { packagePath } from "../lib/node/home.ts";
import { type Site, textFile } from "../lib/site/node/site.ts";
import { explorerFile, explorerLine, type ExplorerRow, readExplorerFile } from "../lib/study/rows/explorer/file.ts";
import { parseStudy, type Study } from "../lib/study/study-file.ts";
import { errata } from "../testing/cli.ts";
import { firstLines } from "../testing/corpus.ts";
import { type Measure, report } from "./report.ts";
import { inTab } from "./tab.ts";
import { watchLongTasks } from "./watch-tasks.ts";

const ROWS = Number(process.argv[2] ?? 50_000);
const [TYPE, SENTENCES, STUDY] = ["prep", 100, "studies/bench.json"];

async function smallStudy(): Promise<{ study: Study; rows: ExplorerRow[] }> {
  const folder = mkdtempSync(join(tmpdir(), "errata-bench-"));
  try {
    const [corpus, out] = [join(folder, "corpus.txt"), join(folder, "study.json")];
    writeFileSync(corpus, (await firstLines(packagePath("fixtures/corpora/everyday.txt"), SENTENCES)).join("\n"));
    const { status, stderr } = await errata(["study", corpus, "--error", TYPE, "--damage", "--explorer", "--out", out]);
    if (status !== 0) throw new Error(stderr);
    const study = parseStudy(await readJson(out));
    return { study, rows: await readExplorerFile(new Blob([readFileSync(explorerPath(out))]), study) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function largeSite(models: ModelFolder): Promise<Site> {
  const { study, rows } = await smallStudy();
  const random = seededRandom("explorer");
  const count = (study.results[TYPE].n = rows.length * Math.ceil(ROWS / rows.length));
  const lines = tabulate(count, (index) => {
    const row = rows[index % rows.length];
    const distance = row.standardised.distance.with(-1, random());
    return explorerLine({
      ...row,
      ...{ line: index + 1, sentence: index + 1, standardised: { ...row.standardised, distance } },
      damage: { ...row.damage!, error: row.damage!.error * 2 * random() },
    });
  });
  const file = new Uint8Array(await (await explorerFile(lines)).arrayBuffer());
  console.log(`${count.toLocaleString("en")} rows, in a file of ${(file.length / 1e6).toFixed(1)} MB`);
  const catalog = await readCatalog(models, [DEFAULT_MODEL]);
  catalog.models[0].studies = [{ name: "bench", source: "en", target: "de", path: STUDY, rows: explorerPath(STUDY) }];
  return new Map([
    [MODELS_MOUNT + INDEX_PATH, textFile(JSON.stringify(catalog))],
    [STUDY, textFile(JSON.stringify(study))],
    [explorerPath(STUDY), async () => file],
  ]);
}

// Elements are found by attribute: a search by role runs on the main thread, and would count as ours.
const answered = (page: Page): Promise<void> => page.locator("#explorer[aria-busy=false] table").waitFor();

async function click(page: Page, ...selectors: string[]): Promise<void> {
  for (const selector of selectors) {
    await page.locator(selector).first().click();
    await answered(page);
  }
}

const REMOVE = '[aria-label^="Remove the filter"]';

const STEPS: Record<string, (page: Page) => Promise<void>> = {
  loading: (page) => click(page, "#explorer [aria-expanded]"),
  sorting: (page) => click(page, ...[3, 7, 9, 9, 1].map((column) => `#explorer th:nth-child(${column}) button`)),
  async searching(page) {
    await page.locator("#explorer [type=search]").pressSequentially("in the", { delay: 80 });
    await answered(page);
    await click(page, REMOVE);
  },
  async filtering(page) {
    for (const label of ["Replacement", "Sure or possible", "Subwords", "Robustness Head"]) {
      for (const index of [1, 0]) {
        await page.locator(`#explorer [aria-label="${label}"]`).selectOption({ index });
        await answered(page);
      }
    }
    const cells = ['#heads [aria-label="Layer 2, head 1"]', '#attention [aria-label="Layer 1, nouns"]'];
    await click(page, ...[...cells, '[aria-label="Replacements"] button'].flatMap((cell) => [cell, REMOVE]));
  },
  async brushing(page) {
    const plot = page.locator("#cloud [role=application]");
    await plot.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await plot.boundingBox())!;
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    for (let step = 1; step <= 60; step++) {
      await page.mouse.move(x + (step * width) / 64, y + (step * height) / 64);
      await page.waitForTimeout(16);
    }
    await page.mouse.up();
    for (const key of ["Shift+ArrowLeft", "Shift+ArrowDown", "ArrowRight", "ArrowUp", "Escape"]) {
      await plot.press(key);
      await answered(page);
    }
  },
  async scrolling(page) {
    await page.locator("#explorer tbody a").first().hover();
    for (const pixels of [...tabulate(60, () => 120), ...tabulate(30, () => 100_000)]) {
      await page.mouse.wheel(0, pixels);
      await page.waitForTimeout(16);
    }
    await page.locator("#explorer tbody a").first().waitFor();
  },
  async downloading(page) {
    const [file] = await Promise.all([page.waitForEvent("download"), click(page, "#explorer header button")]);
    await file.path();
  },
};

const models = new ModelFolder();
await inTab(
  models,
  async ({ page, address, memory }) => {
    await page.goto(`${address}corpus/`);
    await page.locator("#explorer [aria-expanded]").hover();
    const tasksSoFar = await watchLongTasks(page);
    await tasksSoFar();
    const measures: Measure[] = [];
    for (const [name, step] of Object.entries(STEPS)) {
      const start = performance.now();
      await step(page);
      const seconds = (performance.now() - start) / 1000;
      const tasks = await tasksSoFar();
      measures.push({ name: `${name}: tasks over 50 ms`, values: [tasks.length], digits: 0, atMost: 0 });
      if (tasks.length > 0) measures.push({ name: "  the longest, ms", values: [Math.max(...tasks)], digits: 0 });
      measures.push({ name: "  all its steps, s", values: [seconds], digits: 1 });
    }
    for (const worker of page.workers()) await worker.evaluate("gc()");
    await page.waitForTimeout(2000);
    const { own, peak } = await memory();
    report([
      ...measures,
      { name: "the tab's private MB, once its garbage is collected", values: [own], digits: 0 },
      { name: "resident at its peak, MB", values: [peak], digits: 0 },
    ]);
  },
  await largeSite(models),
);
