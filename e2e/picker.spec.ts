import { expect, type Page } from "@playwright/test";
import { addPack } from "../lib/model/node/add-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { serveSite } from "../lib/site/node/server.ts";
import { type ShippedHub, shippedHub } from "../testing/shipped-hub.ts";
import { tinyFolder } from "../testing/tiny-models.ts";
import { button, field, link, linkKeys, notices, PAIR, shownAnalysis, test as base } from "./support/page.ts";

/** A server that has one tiny model, and whose hub gives tiny checkpoints for the models that come with Errata. */
const test = base.extend<{ served: { url: string; hub: ShippedHub } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async served({}, provide) {
    const cleanUps: (() => void)[] = [];
    const hub = await shippedHub((cleanUp) => cleanUps.push(cleanUp));
    await addPack(tinyFolder("tiny-t5"));
    const server = await serveSite({ models: new ModelFolder(), host: "127.0.0.1", port: 0 });
    await provide({ url: `http://localhost:${server.address().port}/`, hub });
    server.close().closeAllConnections();
    for (const cleanUp of cleanUps) cleanUp();
  },
});

async function pick(page: Page, group: string, name: RegExp) {
  await button(page, /^Model /).click();
  await page.getByRole("group", { name: group }).getByRole("button", { name }).click();
}

test("a picked model shows its size, is built on request, and opens with the user's sentences", async ({
  page,
  served: { url, hub },
}) => {
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(url + link(PAIR));
  await expect(page.getByRole("combobox", { name: "English to" })).toBeVisible();
  await shownAnalysis(page);
  expect(asked.filter((address) => /flan|gpt2|SmolLM2|bert-base/.test(address))).toEqual([]);

  await pick(page, "More that come with probes", /^distilgpt2 6-layer decoder-only get 356 MB/);
  const dialog = page.getByRole("dialog", { name: "Get distilgpt2" });
  await expect(dialog).toContainText("downloads 356 MB");
  expect(hub.asked).toEqual([]);

  hub.isBroken = true;
  await button(page, "Download 356 MB").click();
  await expect(dialog.getByRole("alert")).toContainText(/Could not get distilgpt2.*answered 404/);
  hub.isBroken = false;
  const release = hub.hold();
  await button(page, "Try again").click();
  await expect(dialog).toContainText("0 of 356 MB");

  await button(page, "Close").click();
  await expect(button(page, "Getting distilgpt2…")).toBeVisible();
  const noisy = "We waited an hour of the bus.";
  await field(page, "Noisy").fill(noisy);
  expect(await shownAnalysis(page)).toMatchObject({ model: { id: "tiny-t5" }, noisy });

  release();
  await expect(button(page, "Model distilgpt2")).toBeVisible();
  expect(await shownAnalysis(page)).toMatchObject({ model: { id: "distilgpt2" }, clean: PAIR.clean, noisy });
  await expect(page.getByRole("combobox", { name: /(^| )to$/ })).toHaveCount(0);
  await expect(notices(page)).toHaveCount(0);
  expect(linkKeys(page).target).toBeUndefined();
});

test("a link to a model that is not built leads to the offer, and then to what it shows", async ({ page, served }) => {
  await page.goto(served.url + link({ ...PAIR, model: "bert-base-cased", mask: "1.2" }));
  await expect(page.getByRole("region", { name: "This link is for bert-base-cased" })).toContainText("436 MB");
  expect(served.hub.asked).toEqual([]);
  await button(page, "Download 436 MB").click();
  expect(await shownAnalysis(page)).toMatchObject({
    ...PAIR,
    model: { id: "bert-base-cased" },
    mask: [{ layer: 1, head: 2 }],
  });
  await expect(notices(page)).toHaveCount(0);
});

test("a static site offers the browser a model that it lacks", async ({ page, host }) => {
  await page.goto(`${host.url}gallery/`);
  await page.locator('a[href*="model=distilgpt2"]').first().click();
  const offer = page.getByRole("region", { name: "This link is for distilbert/distilgpt2" });
  await expect(offer).toContainText("Download 356 MB");
  const noisy = await field(page, "Noisy").inputValue();
  await button(page, "Use t5-small instead").click();
  expect(await shownAnalysis(page)).toMatchObject({ model: { id: "t5-small" }, noisy });
  await expect(page.getByText("ready offline")).toBeVisible();
  expect(host.requests.filter((path) => /flan|gpt2|SmolLM2|bert-base/.test(path))).toEqual([]);
});
