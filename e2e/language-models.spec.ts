import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { writeCheckpoint } from "../bench/random-checkpoint.ts";
import { errata, scratchFolder } from "../testing/cli.ts";
import { largestDifference } from "../testing/numbers.ts";
import {
  analyzeInTerminal,
  button,
  download,
  expectSameNumbers,
  field,
  head,
  link,
  linkKeys,
  notices,
  PAIR,
  settled,
  shownAnalysis,
  test,
} from "./support/page.ts";

const CAUSAL = { ...PAIR, model: "tiny-gpt2" };
// "translate" alone is a token of the tiny models, which they may predict.
const OF_TRANSLATORS = /[Tt]ranslation|Translate|and translate|encoder|decoder|prefix|target|\bnone\b(?! fits)/;
const open = (page: Page, keys: Record<string, string>) => page.goto(link({ v: "2", ...keys }));

test("a decoder-only model shows its surprisal and continuations from one Worker, and is read at a later word", async ({
  page,
}) => {
  await open(page, { ...CAUSAL, translate: "1" });
  await expect(page.locator("#continuations")).toHaveAttribute("aria-busy", "false");
  const [shown, printed] = [await shownAnalysis(page), await analyzeInTerminal(CAUSAL)];
  expect(largestDifference(Object.values(shown.surprisal), Object.values(printed.surprisal))).toBeLessThan(1e-4);
  expect(String(await download(page, "Export: Is the model surprised?", "Download CSV"))).toContain(
    String(Number(shown.surprisal.noisy[3].toFixed(6))),
  );
  await expect(page.locator("#expected li")).toHaveCount(5);
  await expect(page.locator(".continuation").first()).not.toBeEmpty();
  expect(page.workers().filter((worker) => worker.url().includes("turbopack-worker"))).toHaveLength(1);
  expect(await page.locator("body").innerText()).not.toMatch(OF_TRANSLATORS);
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);

  await button(page, "Read at “hour”").click();
  await expect(page.locator("#distance .reading")).toContainText("Both sentences have “hour”");
  await button(page, "Read at word 4, hour").focus();
  for (const key of ["Home", ...Array(4).fill("ArrowRight"), "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => linkKeys(page).after).toBe("2");
  await page.reload();
  expectSameNumbers(await shownAnalysis(page), await analyzeInTerminal({ ...CAUSAL, after: "2" }));
  await expect(page.locator("#heads .reading")).toContainText("Read at “for”");

  // An edit stops the continuations, which share the Worker.
  await head(page, 1, 1).click();
  await field(page, "Noisy").pressSequentially(" We", { delay: 270 });
  await expect(page.locator("#continuations[aria-busy=false]")).toContainText("Noisy masked");
  await expect(page.locator("#surprisal")).toContainText("with the mask");
  await expect(notices(page)).toHaveCount(0);
});

test("a decoder-only model is traced as in the terminal, in a Worker that ends with the trace", async ({ page }) => {
  await open(page, CAUSAL);
  await settled(page);
  const workers = page.workers().length;
  await page.getByRole("switch", { name: "Trace" }).click();
  await expect(page.locator("#foretelling .reading")).toContainText("rank correlation");
  const shown = JSON.parse(String(await download(page, "Export", "The trace as JSON")));
  const flags = Object.entries(CAUSAL).flatMap(([name, value]) => [`--${name}`, value]);
  const printed = JSON.parse((await errata(["trace", ...flags, "--maps", "words", "--json"])).stdout);
  expect(largestDifference([shown.damage, shown.patched], [printed.damage, printed.patched])).toBeLessThan(1e-4);
  await button(page, "Patch word 3, a, at the embedding").click();
  await expect(page.locator("#patching")).toContainText("“a” at the embedding leaves");
  expect(await page.locator("main").innerText()).not.toMatch(OF_TRANSLATORS);
  expect(String(await download(page, "Export: Which words take it?", "Download SVG"))).not.toMatch(
    /translation|to none/i,
  );
  await page.getByRole("switch", { name: "Trace" }).click();
  await expect.poll(() => page.workers().length).toBe(workers);
});

test("a BERT says why it has no output, and fetches nothing for one", async ({ page, context }) => {
  const asked: string[] = [];
  context.on("request", (request) => asked.push(request.url()));
  await open(page, { ...PAIR, model: "tiny-bert", translate: "1", trace: "1", after: "1" });
  expectSameNumbers(await shownAnalysis(page), await analyzeInTerminal({ ...PAIR, model: "tiny-bert" }));
  await expect(page.locator("#second-half")).toHaveText(
    /^6Does it matter\?This model only reads.*MORPHEUS to attack\.$/,
  );
  await expect(page.getByRole("region", { name: "Attention over the words" })).toContainText(/start.*We.*end/);
  await button(page, "Inject more types of error").click();
  await expect(page.locator("#inject")).toContainText("this model does not translate");
  expect(asked.filter((url) => /tiny-bert\/int8/.test(url))).toEqual([expect.stringMatching(/int8\.json$/)]);
  await expect(notices(page)).toHaveCount(0);
});

const folder = scratchFolder(test.afterAll);

test("at 24 layers by 16 heads, the charts share a layer axis and every head can be hit", async ({ page }) => {
  await writeCheckpoint(folder, { layers: 24, heads: 16, width: 64, hidden: 96 });
  const { status, stderr } = await errata(["add", folder, "--id", "deep-and-wide", "--no-probes"]);
  expect(status, stderr).toBe(0);
  await open(page, { ...PAIR, model: "deep-and-wide" });
  await settled(page);
  const heights = [];
  for (const id of ["distance", "heads", "attention"])
    heights.push(
      (await page.locator(`#${id} svg[role=img] text`).getByText("24", { exact: true }).first().boundingBox()).y,
    );
  expect(new Set(heights).size).toBe(1);
  const [strongest] = /ayer \d+, head \d+/.exec(await page.locator("#heads .reading").innerText());
  await expect(page.getByText(`Where l${strongest},`)).toBeInViewport();
  await head(page, 1, 16).hover();
  await expect(page.getByText("Where layer 1, head 16")).toBeInViewport();

  for (const width of [1440, 800, 390]) {
    await page.setViewportSize({ width, height: 800 });
    await expect(page.getByText("Scroll sideways")).toHaveCount(width === 390 ? 1 : 0);
    await head(page, 1, 1).focus();
    for (const key of ["End", ...Array(5).fill("PageDown")]) await page.keyboard.press(key);
    await expect(head(page, 24, 16)).toBeFocused();
    await expect(head(page, 24, 16)).toBeInViewport({ ratio: 0.9 });
    const box = await head(page, 24, 16).boundingBox();
    expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(24);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  // On a phone, only the heads need rows that a finger can hit.
  for (const id of ["distance", "attention"])
    expect((await page.locator(`#${id} svg[role=img]`).first().boundingBox()).height).toBeLessThan(400);
});
