import { expect } from "@playwright/test";
import { button, expectRecovered, field, head, link, notices, PAIR, settled, test } from "./support/page.ts";

const KEYS = { ...PAIR, mask: "1.2" };
const TINY = { ...KEYS, model: "tiny-t5" };
const isWeights = (path: string) => path.startsWith("models/files/");

for (const [how, death] of [
  ["with an error", () => void setTimeout(() => reportError(new Error("thrown on purpose")))],
  ["without a word", () => void setTimeout(close)],
] as const) {
  test(`replaces a Worker that dies ${how}`, async ({ page, host }) => {
    await page.goto(host.url + link(TINY));
    await settled(page);
    await page.workers()[0].evaluate(death);
    await expect(notices(page)).toContainText("Worker stopped");
    await head(page, 2, 1).click();
    await expectRecovered(page, { ...TINY, mask: "1.2,2.1" });
  });
}

test("ends on the last text and mask after twenty toggles while typing", async ({ page }) => {
  await page.goto(link(PAIR));
  await settled(page);
  const typed = " It never came back.";
  await field(page, "Noisy").focus();
  await page.evaluate(async (text) => {
    const area = document.activeElement as HTMLTextAreaElement;
    area.selectionStart = area.value.length;
    for (const [index, character] of [...text].entries()) {
      document.execCommand("insertText", false, character);
      // Layer 2's first six heads three times each, then two of them once more.
      document.querySelector<HTMLElement>(`[aria-label="Layer 2, head ${(index % 6) + 1}"]`).click();
      await new Promise((resolve) => setTimeout(resolve, 45));
    }
  }, typed);
  await expectRecovered(page, { ...PAIR, noisy: PAIR.noisy + typed, mask: "2.3,2.4,2.5,2.6" });
});

test("says that a download was cut, and goes on when asked", async ({ page, host }) => {
  host.fault = (path, file, response) => {
    if (!isWeights(path)) return false;
    response.writeHead(200, { "content-length": file.length }).write(file.subarray(0, 100), () => response.destroy());
    return true;
  };
  await page.goto(host.url + link(TINY));
  await expect(notices(page)).toContainText("was cut");
  host.fault = null;
  await button(page, "Try again").click();
  await expectRecovered(page, TINY);
  await expect(notices(page)).toHaveCount(0);
});

test("names a runtime that the host holds cut short", async ({ page, host }) => {
  host.fault = (path, file, response) => path.endsWith(".wasm") && response.end(file.subarray(0, 1e6));
  await page.goto(host.url + link(TINY));
  await expect(notices(page)).toContainText("wasm: it is cut short");
  host.fault = null;
  await button(page, "Try again").click();
  await expectRecovered(page, TINY);
});

test("says so when its scripts are not where the export expects them", async ({ page, host }) => {
  host.fault = (path, _, response) => path.startsWith("_next/") && response.writeHead(404).end();
  await page.goto(host.url);
  await expect(page.locator("body")).toContainText("hosted at /lab/demo/");
});

for (const missing of ["models/files/", "models/index.json", "taggers/", "runtime/"]) {
  test(`recovers once a host that sent its index page for ${missing} is repaired`, async ({ page, host }) => {
    host.fault = (path, _, response) =>
      path.startsWith(missing) && response.setHeader("content-type", "text/html").end("<!doctype html>");
    await page.goto(host.url + link(TINY));
    await expect(notices(page)).toContainText(`Could not download ${missing}`);
    host.fault = null;
    await button(page, "Try again").click();
    await expectRecovered(page, TINY);
  });
}

test("takes the pack from the cache, and downloads a zero-filled file again", async ({ page, host }) => {
  await page.goto(host.url + link(TINY));
  await expect(page.getByText("ready offline")).toBeVisible();
  host.requests.length = 0;
  await page.reload();
  await settled(page);
  expect(host.requests.filter(isWeights)).toEqual([]);

  await page.evaluate(async () => {
    const cache = await caches.open("errata-packs");
    const [key] = await cache.keys();
    const { size } = await (await cache.match(key)).blob();
    await cache.put(key, new Response(new Uint8Array(size)));
  });
  await page.reload();
  await expect(notices(page)).toContainText("was damaged");
  await expectRecovered(page, TINY);
  expect(host.requests.filter(isWeights)).toHaveLength(1);
});

for (const [name, script, message] of [
  ["cannot be opened", `caches.open = () => Promise.reject(new DOMException("", "SecurityError"))`, "no cache"],
  [
    "is full",
    `Cache.prototype.put = () => Promise.reject(new DOMException("", "QuotaExceededError"))`,
    "cache is full",
  ],
]) {
  test(`runs when the cache ${name}`, async ({ page, host }) => {
    host.patchWorker(script);
    await page.goto(host.url + link(TINY));
    await expect(notices(page)).toContainText(message);
    await expectRecovered(page, TINY);
  });
}

test("runs on plain http, with no cache, GPU, crypto.subtle or clipboard", async ({ page, host }) => {
  await page.goto(host.url.replace("localhost", "plain.test") + link(KEYS));
  expect(await page.evaluate(() => [isSecureContext, "gpu" in navigator, "subtle" in crypto])).toEqual([
    false,
    false,
    false,
  ]);
  await expect(notices(page)).toContainText("no cache");
  await expectRecovered(page, KEYS);
  await button(page, "Share").click();
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(page.url());
});
