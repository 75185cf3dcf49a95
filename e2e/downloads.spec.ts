import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { tabulate } from "../lib/base/arrays.ts";
import { FILES_AT_ONCE } from "../lib/site/worker/pack-files.ts";
import { errata } from "../testing/cli.ts";
import { expectRecovered, link, notices, PAIR, test } from "./support/page.ts";

const TINY = { ...PAIR, model: "tiny-t5", mask: "1.2" };
const isWeights = (path: string) => path.includes("models/files/");

/** Runs in a Worker, and keeps the most requests for a pack's files that were ever unanswered there. */
function countRequests() {
  const plain = fetch;
  let open = 0;
  globalThis.mostOpen = 0;
  globalThis.fetch = (address, options) => {
    if (!String(address).includes("models/files/")) return plain(address, options);
    globalThis.mostOpen = Math.max(globalThis.mostOpen, ++open);
    return plain(address, options).finally(() => open--);
  };
}

test("loads a decoder of more files than NLLB's, a few at a time and past the service worker", async ({
  page,
  host,
}) => {
  // Rows of the embedding table that no token has.
  const spare = tabulate(2100, (index) => {
    const content = `spare rows ${index}`;
    const sha256 = createHash("sha256").update(content).digest("hex");
    writeFileSync(join(process.env.E2E_EXPORT, "models", "files", `${sha256}.bin`), content);
    return { sha256, bytes: content.length, tensors: {} };
  });
  host.fault = (path, file, response) => {
    if (/turbopack-worker/.test(path)) return response.end(`(${countRequests})();\n${file}`);
    if (!path.endsWith(".decoder.json")) return false;
    const manifest = JSON.parse(String(file));
    manifest.embeddings.files.push(...spare);
    return response.end(JSON.stringify(manifest));
  };
  await page.goto(host.url + link(TINY));
  await expect(page.getByText("ready offline")).toBeVisible();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const fromServiceWorker: string[] = [];
  page.context().on("request", (request) => request.serviceWorker() && fromServiceWorker.push(request.url()));

  await page.getByRole("switch", { name: "Translate" }).click();
  const clean = page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: "Clean" }) });
  const { stdout } = await errata(["translate", PAIR.clean, "--model", "tiny-t5"]);
  expect(stdout.trim()).not.toBe("");
  await expect(clean).toContainText(stdout.trim(), { timeout: 100_000 });

  expect(new Set(host.requests.filter(isWeights)).size).toBeGreaterThan(spare.length);
  const mostOpen = await Promise.all(page.workers().map((worker) => worker.evaluate(() => globalThis.mostOpen)));
  expect(Math.max(...mostOpen)).toBeGreaterThan(1);
  expect(Math.max(...mostOpen)).toBeLessThanOrEqual(FILES_AT_ONCE);
  expect(fromServiceWorker).toContainEqual(expect.stringContaining(".decoder.json"));
  expect(fromServiceWorker.filter(isWeights)).toEqual([]);
});

test("asks again for a file after a busy answer or a cut, with no word to the user", async ({ page, host }) => {
  host.fault = (path, file, response) => {
    if (!isWeights(path)) return false;
    const attempt = host.requests.filter((asked) => asked === path).length;
    if (attempt === 1) response.writeHead(503).end();
    if (attempt === 2)
      response.writeHead(200, { "content-length": file.length }).write(file.subarray(0, 9), () => response.destroy());
    return attempt <= 2;
  };
  await page.goto(host.url + link(TINY));
  await expectRecovered(page, TINY);
  await expect(notices(page)).toHaveCount(0);
});

test("says what to do about a manifest that the host holds cut short", async ({ page, host }) => {
  host.fault = (path, file, response) => path.endsWith("int8.json") && response.end(file.subarray(0, 99));
  await page.goto(host.url + link(TINY));
  await expect(notices(page)).toContainText(/int8.json: it is damaged.*exported and uploaded again/);
});
