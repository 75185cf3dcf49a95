// From opening the page, with its files cached by an earlier visit, to charts of a live result. Beside it, an empty
// page that only starts the runtime in a Worker.

import { mkdtemp, rm } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { interleave, ratios } from "../lib/base/timing.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { openSetup } from "../lib/sentence/node/open.ts";
import { serveSite } from "../lib/site/node/server.ts";
import { textFile } from "../lib/site/node/site.ts";
import { findChromium } from "../scripts/browser.js";
import { harnessFiles } from "./harness.ts";
import { ntrexPairs } from "./ntrex-pairs.ts";
import { report } from "./report.ts";

const [WARM_UP, ROUNDS] = [2, 9];
/** For a closed tab's process to end. */
const REST_MS = 300;

/** Each page writes the time since its navigation began to the console. */
const TELL = 'console.log("ready", performance.now())';
const ONCE_CHARTED = `new MutationObserver((_, observer) => {
  if (!document.querySelector("#results[aria-busy=false] #heads [role=img]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => ${TELL}));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] })`;
const RUNTIME_PAGE = `<!doctype html><script type="module">
  new Worker("runtime-alone.js", { type: "module" }).onmessage = () => ${TELL};
</script>`;

const models = new ModelFolder();
const pairs = await ntrexPairs(WARM_UP + ROUNDS, (await openSetup()).tagger);
const moreFiles = (await harnessFiles()).set("harness/runtime.html", textFile(RUNTIME_PAGE));
const server = await serveSite({ models, host: "127.0.0.1", port: 0, moreFiles });
// A profile on disk, as a user's is: a private window keeps no large file and no compiled code.
const profile = await mkdtemp(join(tmpdir(), "errata-profile-"));
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: findChromium(),
  viewport: { width: 1440, height: 900 },
});

async function visit(path: string, restMs = 0): Promise<number> {
  const page = await browser.newPage();
  await page.addInitScript(ONCE_CHARTED);
  await sleep(REST_MS);
  const told = page.waitForEvent("console", (message) => message.text().startsWith("ready "));
  await page.goto(`http://localhost:${(server.address() as AddressInfo).port}/${path}`, { waitUntil: "commit" });
  const time = Number((await told).text().split(" ")[1]);
  await sleep(restMs);
  await page.close();
  return time;
}

try {
  // The first visit stays, to store the rest of the pack.
  await visit("", 3000);
  const { page, runtime } = await interleave(
    {
      page: (round) => visit(`#${new URLSearchParams({ v: "1", ...pairs[round] })}`),
      runtime: () => visit("harness/runtime.html"),
    },
    { rounds: ROUNDS, warmUp: WARM_UP },
  );
  report([
    { name: "return visit to first live result, ms", values: page, digits: 0 },
    { name: "runtime start alone, ms", values: runtime, digits: 0 },
    { name: "their ratio", values: ratios(page, runtime), atMost: 2 },
  ]);
} finally {
  await browser.close();
  server.close();
  await rm(profile, { recursive: true });
}
