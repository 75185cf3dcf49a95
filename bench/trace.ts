// Tracing a 12-word pair: on WASM against a plain pass, natively against PyTorch with hooks, and the tab's memory.

import { availableParallelism } from "node:os";
import { z } from "zod";
import { interleave, ratios, timed } from "../lib/base/timing.ts";
import { openAnalyzer } from "../lib/face/node/open.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { downloadFolder } from "../lib/model/checkpoint/node/hub.ts";
import { openDefaultCheckpoint } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { writeSentenceLink } from "../lib/site/links/sentence-link.ts";
import { gridOf } from "../lib/tracing/trace.ts";
import { largestDifference } from "../testing/numbers.ts";
import type { TraceTimer } from "./browser/trace.ts";
import { harnessFiles, openHarness } from "./harness.ts";
import { startPython } from "./python-peer.ts";
import { type Measure, report } from "./report.ts";
import { analysed, inTab, type Tab } from "./tab.ts";

const PAIRS = ["project", "harvest", "festival"].map((noun) => {
  const clean = `The success of the whole ${noun} depends on the weather in May.`;
  return { clean, noisy: clean.replace("on the", "of the") };
});
const LONG = `${PAIRS.map(({ clean }) => clean.slice(0, -1)).join(", and ")}.`;
const models = new ModelFolder();

async function natively(): Promise<Measure[]> {
  const analyzer = await openAnalyzer();
  await openDefaultCheckpoint({});
  const checkpoint = process.env.ERRATA_CHECKPOINT || downloadFolder(DEFAULT_CHECKPOINT);
  const python = await startPython("peers.tracing", { checkpoint, threads: availableParallelism() });
  const outputs = await analyzer.translate(
    PAIRS.map(({ clean }) => clean),
    { beams: 1 },
  );
  const maps = ["words", "knockouts"] as const;
  const results: Record<"ours" | "theirs", number[][]> = { ours: [], theirs: [] };
  const { ours, theirs } = await interleave(
    {
      ours: (round) =>
        timed(async () => {
          const trace = await analyzer.trace({ ...PAIRS[round % PAIRS.length], controlled: null }, { maps });
          results.ours.push(maps.flatMap((map) => gridOf(trace, map)!.flat()));
        }),
      async theirs(round) {
        const reply = await python.ask({ ...PAIRS[round % PAIRS.length], output: outputs[round % PAIRS.length].ids });
        const { milliseconds, damages } = z
          .object({ milliseconds: z.number(), damages: z.array(z.number()) })
          .parse(reply);
        results.theirs.push(damages);
        return milliseconds;
      },
    },
    { rounds: 3, warmUp: 1, restMs: 100 },
  );
  python.close();
  await analyzer.release();
  return [
    { name: "natively, a whole trace, ms", values: ours, digits: 0 },
    { name: "PyTorch with hooks, as a multiple of that", values: ratios(theirs, ours), atLeast: 4 },
    { name: "their largest difference, nats", values: [largestDifference(results.ours, results.theirs)], digits: 3 },
  ];
}

async function onWasm(tab: Tab): Promise<Measure[]> {
  const harness = await openHarness(tab);
  const times = await harness.evaluate(
    ({ startWorker }, { site, pairs }) => startWorker<TraceTimer>("trace").time(site, pairs),
    { site: tab.address, pairs: PAIRS },
  );
  return [
    { name: "on WASM, a plain pass over the pair, ms", values: times.plain, digits: 0 },
    { name: "the damage, in such passes", values: ratios(times.damage, times.plain), atMost: 3 },
    { name: "the first cells of a map that run a layer", values: ratios(times.firstCells, times.plain), atMost: 10 },
  ];
}

async function inMemory({ page, address, memory }: Tab): Promise<Measure[]> {
  const traced = async (): Promise<void> => {
    await page.locator("#tracing[aria-busy=true]").waitFor();
    await page.locator("#tracing[aria-busy=false]").waitFor();
  };
  // With its script withheld, the second half stays away, and the page only translates.
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/_next/static/chunks/*.js", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("The damage is on its way")) await released;
    await route.fulfill({ response });
  });
  await page.goto(address + writeSentenceLink({ model: DEFAULT_MODEL, ...PAIRS[0], translate: true }));
  await analysed(page);
  await page.locator("#translations tr[aria-busy=false]").nth(1).waitFor();
  const before = await memory();
  release();
  await traced();
  const short = await memory();

  await page.evaluate(
    (hash) => (location.hash = hash),
    writeSentenceLink({ model: DEFAULT_MODEL, clean: LONG, noisy: LONG.replace("on the", "of the"), translate: true }),
  );
  const busy = page.locator("#tracing[aria-busy=true]");
  // Only a machine that needs long for the map asks first.
  const compute = page.locator('[aria-label="Compute: the patching map"]');
  await busy.waitFor();
  const during: number[] = [];
  while (during.length < 2 || (await busy.or(compute).count()) > 0) {
    if (await compute.isVisible()) await compute.click();
    await page.waitForTimeout(2000);
    during.push((await memory()).own - before.own);
  }
  const half = Math.floor(during.length / 2);
  return [
    { name: "the tab's growth over translating, private MB", values: [short.own - before.own], digits: 0, atMost: 150 },
    { name: "the same in the first half of a 38-word map", values: during.slice(0, half), digits: 0 },
    { name: "and in its second half", values: during.slice(half), digits: 0 },
  ];
}

report([
  ...(await natively()),
  ...(await inTab(models, onWasm, await harnessFiles())),
  ...(await inTab(models, inMemory)),
]);
