import { expect } from "@playwright/test";
import { button, download, expectRecovered, field, link, PAIR, test } from "./support/page.ts";

test("works under a sub-path, asks no other origin, and then works offline", async ({ page, host }) => {
  const asked: string[] = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.goto(host.url);
  await expect(page.locator("#distance")).toContainText("falls from 0.92 to 0.07");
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
