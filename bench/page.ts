import { sum } from "../lib/base/arrays.ts";
import { DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { allFiles } from "../lib/model/pack/manifest.ts";
import { report } from "./report.ts";
import { analysed, inTab } from "./tab.ts";

const SENTENCE =
  "The committee, which met in a small room on the third floor of the old library, rejected both new proposals after an hour of debate.";

const models = new ModelFolder();
await ensureDefaultPack(models);
const files = allFiles(await models.manifest(DEFAULT_MODEL, "int8"));
console.log(`Encoder pack: ${(sum(files.map(({ bytes }) => bytes)) / 1e6).toFixed(1)} MB (target: at most 40)`);

await inTab(models, async ({ page, address, memory }) => {
  await page.goto(address);
  await analysed(page);
  await page.getByRole("textbox", { name: "Clean sentence" }).fill(SENTENCE);
  for (let round = 0; round < 24; round++) {
    // By attribute: a search by role runs in the tab, and its garbage would count as ours.
    for (const label of ["Inject preposition error", `Layer ${(round % 6) + 1}, head ${(round % 8) + 1}`])
      await page.locator(`[aria-label="${label}"]`).click();
    await analysed(page);
  }
  const { now, peak, own } = await memory();
  await page.waitForTimeout(30_000);
  const idle = await memory();
  report([
    { name: "the tab after 24 injections and toggles, private MB", values: [own], digits: 0, atMost: 280 },
    { name: "the same after half a minute's rest", values: [idle.own], digits: 0 },
    { name: "resident MB", values: [now], digits: 0 },
    { name: "resident at its peak, MB", values: [peak], digits: 0 },
  ]);
});
