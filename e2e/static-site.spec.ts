import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { button, download, expectRecovered, field, link, PAIR, test } from "./support/page.ts";

test("works under a sub-path, asks no other origin, and then works offline", async ({ page, host }) => {
  const asked: string[] = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.goto(host.url);
  await expect(page.locator("#distance")).toContainText("falls from 0.96 to 0.21");
  await expect(page.getByText("Running on WASM, 1 thread, ready offline")).toBeVisible();
  expect(host.requests.filter((path) => path.startsWith("/") || path.includes("webgpu"))).toEqual([]);

  host.stop();
  // Words whose embeddings the first visit had no need of.
  const keys = {
    clean: "Zebras quarrel on an icy plateau.",
    noisy: "Zebras quarrel on a icy plateau.",
    mask: "2.2",
    target: "fr",
  };
  await page.goto("about:blank");
  await page.goto(host.url + link(keys));
  await expectRecovered(page, keys);
  expect(String(await download(page, "Export: Is it repaired?", "Download SVG"))).toContain("Zebras");
  for (const name of ["Corpus", "Method"]) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await expect(page.getByRole("navigation").getByRole("link", { name })).toHaveAttribute("aria-current", "page");
    await expect(page.locator("#distance").getByRole("img").first()).toBeVisible();
  }
  expect(asked.filter((url) => !url.startsWith(host.url) && !url.startsWith("blob:"))).toEqual([]);
});

test("fetches pack and runtime side by side, from a host that sends the compressed copies", async ({ page, host }) => {
  const [runtime, weights] = [/\.wasm$/, /^models\/files\//];
  const held: (() => void)[] = [];
  const shares: number[] = [];
  host.fault = (path, file, response) => {
    if (!runtime.test(path) && !weights.test(path)) return false;
    const body = runtime.test(path) ? readFileSync(join(process.env.E2E_EXPORT, `${path}.gz`)) : file;
    if (body !== file) shares.push(body.length / file.length);
    held.push(() => response.setHeader("content-encoding", body === file ? "identity" : "gzip").end(body));
    // Neither is answered until both have been asked for.
    if ([runtime, weights].every((kind) => host.requests.some((asked) => kind.test(asked))))
      for (const answer of held.splice(0)) answer();
    return true;
  };
  const keys = { ...PAIR, model: "tiny-t5", mask: "1.2" };
  await page.goto(host.url + link(keys));
  await expectRecovered(page, keys);
  expect(shares[0]).toBeLessThan(1 / 3);
});

test("runs in another site's iframe, without its header", async ({ page, host }) => {
  const embedded = host.url + link({ ...PAIR, model: "tiny-t5", embed: "1" });
  host.fault = (path, _, response) =>
    path === "404.html" && response.end(`<iframe src="${embedded}" width="1300" height="850"></iframe>`);
  await page.goto(`${host.url.replace("localhost", "127.0.0.1")}404.html`);
  const frame = page.frameLocator("iframe");
  await expect(field(frame, "Noisy")).toHaveValue(PAIR.noisy);
  await button(frame, "Layer 1, head 1").click();
  await expect(frame.locator("#distance")).toContainText("The mask moves");
  await expect(frame.getByRole("navigation")).toBeHidden();
  await expect(button(frame, "Open in Errata")).toBeVisible();
});
