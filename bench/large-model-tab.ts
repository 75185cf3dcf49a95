import { timed } from "../lib/base/timing.ts";
import { DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import type { ModelFolder } from "../lib/model/node/model-folder.ts";
import { analysed, inTab } from "./tab.ts";

const SWITCHES = 10;
/** Chromium frees a Worker's memory a moment after it ends. */
const SETTLE_MS = 3000;

/** Opens a model in Chromium, then switches between it and the default one, and at last translates with it. */
export async function measureInTab(
  models: ModelFolder,
  id: string,
): Promise<{ firstDownload: number; memory: number[]; translating: { seconds: number; megabytes: number } }> {
  await ensureDefaultPack(models);
  return inTab(models, async ({ page, address, memory, bytesServed }) => {
    await page.goto(`${address}#v=1&model=${id}`);
    await analysed(page);
    const firstDownload = bytesServed();
    const readings: number[] = [];
    for (let round = 0; round < SWITCHES; round++) {
      for (const model of [DEFAULT_MODEL, id]) {
        await page.getByRole("button", { name: /^Model / }).click();
        await page.getByRole("button", { name: new RegExp(`^${model} \\d`) }).click();
        await analysed(page);
      }
      await page.waitForTimeout(SETTLE_MS);
      readings.push((await memory()).now);
    }
    const milliseconds = await timed(async () => {
      await page.evaluate(() => (location.hash += "&translate=1&greedy=1"));
      await page.locator("tr[aria-busy=false]").nth(1).waitFor();
    });
    return {
      firstDownload,
      memory: readings,
      translating: { seconds: milliseconds / 1000, megabytes: (await memory()).now },
    };
  });
}
