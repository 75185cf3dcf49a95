import type { AddressInfo } from "node:net";
import { expect, test } from "@playwright/test";
import { addPack } from "../../lib/model/node/add-pack.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { decoderFiles } from "../../lib/model/pack/decoder-manifest.ts";
import { allFiles } from "../../lib/model/pack/manifest.ts";
import { serveSite } from "../../lib/site/node/server.ts";
import { type BuilderHarness, builderHarness } from "../../testing/builder-harness.ts";
import { scratchFolder } from "../../testing/cli.ts";
import { startMockHub } from "../../testing/mock-hub.ts";
import { tinyFolder } from "../../testing/tiny-models.ts";
import { link, PAIR } from "../support/page.ts";
import { startFirefox } from "./tab.ts";
import { startWebKit } from "./webkit.ts";

declare const harness: BuilderHarness;

const cleanUps: (() => unknown)[] = [];
const after = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);

test.afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${name} builds the command line's files from the hub, after a cut, and translates with them`, async () => {
    const [hub, models] = [await startMockHub(after), new ModelFolder(scratchFolder(after))];
    const pack = await addPack(tinyFolder("tiny-nllb"), { models });
    const files = [...allFiles(pack), ...decoderFiles(await models.decoderManifest(pack.id, "int8"))];
    const server = await serveSite({
      models,
      host: "127.0.0.1",
      port: 0,
      hub: hub.address,
      moreFiles: await builderHarness(),
    });
    after(() => server.close());
    const [tab, address] = [await start(), `http://localhost:${(server.address() as AddressInfo).port}/`];
    after(() => tab.close());
    const cuts = [{ cutAfter: 5001 }];
    hub.fault = ({ kind, range }) => kind === "bytes" && range?.end - range?.start > 20_000 && cuts.shift();

    await tab.open(`${address}builder/`);
    // WebKit's driver does not wait for a module.
    await expect.poll(() => tab.evaluate(() => typeof harness)).toBe("object");
    const [id, ...keys] = await tab.evaluate(async () => {
      const id = await harness.builder.add({ repository: "tiny/tiny-nllb" });
      await harness.builder.addDecoder(id);
      return [id, ...(await harness.browserStore.keys(`packs/${id}/files/`))];
    });
    expect(new Set(keys.map((key) => key.slice(-68, -4)))).toEqual(new Set(files.map(({ sha256 }) => sha256)));
    expect([cuts, hub.requests.filter(({ method, headers }) => method !== "GET" || headers.referer)]).toEqual([[], []]);

    await tab.open(`${address}?backend=wasm${link({ ...PAIR, model: id })}`);
    const count = (selector: string) => tab.evaluate((all) => document.querySelectorAll(all).length, selector);
    await expect.poll(() => count("#results[aria-busy=false]")).toBe(1);
    await tab.click('//button[normalize-space()="Translate"]');
    await expect.poll(() => count("tr[aria-busy=false] bdi")).toBe(2);
    expect([await count("main [role=alert]"), await tab.evaluate(() => decodeURIComponent(location.hash))]).toEqual([
      0,
      expect.stringContaining("hub=tiny/tiny-nllb"),
    ]);
  });
}
