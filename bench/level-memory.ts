// Memory over 1,000 analyses of varying length and mask, and over ten Workers that replace each other on WebGPU.
// Usage: tsx bench/level-memory.ts [wasm|webgpu|switches]

import { median } from "d3";
import { sum, tabulate } from "../lib/base/arrays.ts";
import { seededRandom } from "../lib/base/random.ts";
import { DEFAULT_MODEL } from "../lib/model/checkpoint/default-model.ts";
import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import type { AnalysisRequest } from "../lib/sentence/analysis.ts";
import type { WebBackend } from "../lib/site/runtime-files.ts";
import { type GpuCalls, watchGpu } from "../testing/gpu-calls.ts";
import { harnessFiles, openHarness, openLab } from "./harness.ts";
import { ntrexWords, withError } from "./ntrex-pairs.ts";
import { randomModels } from "./random-checkpoint.ts";
import { type Measure, report } from "./report.ts";
import { inTab } from "./tab.ts";

const [ANALYSES, READ_EVERY, SWITCHES, MOST_GROWTH] = [1000, 25, 10, 1.05];
/** The adapter may be one in software, so it gets a tiny model and short sentences. */
const TINY = { layers: 2, heads: 4, width: 32, hidden: 64 };

const tiny = await randomModels([TINY]);
await ensureDefaultPack(new ModelFolder());
const words = await ntrexWords();

/** Each quarter does the same work, so that a later one needs no more memory. */
function requests({ layers, heads }: { layers: number; heads: number }, mostWords: number): AnalysisRequest[] {
  const random = seededRandom("level memory");
  const upTo = (most: number): number => 1 + Math.floor(random() * most);
  const quarter = tabulate(ANALYSES / 4, () => {
    const first = upTo(words.length - mostWords);
    return {
      ...withError(words.slice(first, first + upTo(mostWords))),
      mask: tabulate(upTo(3) - 1, () => ({ layer: upTo(layers), head: upTo(heads) })),
    };
  });
  return tabulate(4, () => quarter).flat();
}

/** The first quarter is left out, since heaps and pools grow to their working size in it. */
function growth(name: string, megabytes: number[]): Measure[] {
  const quarter = Math.floor(megabytes.length / 4);
  const [early, late] = [megabytes.slice(quarter, 2 * quarter), megabytes.slice(-quarter)];
  return [
    { name: `${name} in the second quarter, MB`, values: early, digits: 1 },
    { name: "  in the last, MB", values: late, digits: 1 },
    { name: "  last / second", values: [median(late)! / median(early)!], atMost: MOST_GROWTH },
  ];
}

async function analyses(backend: WebBackend): Promise<Measure[]> {
  const onGpu = backend === "webgpu";
  const [models, id] = onGpu ? [tiny.models, tiny.ids[0]] : [new ModelFolder(), DEFAULT_MODEL];
  const all = requests((await models.manifest(id, "int8")).network, onGpu ? 8 : 40);
  return inTab(
    models,
    async (tab) => {
      const lab = await openLab(await openHarness(tab), models, id, backend);
      const [worker] = tab.page.workers();
      const countCalls = onGpu ? await watchGpu(worker) : null;
      const [tabs, gpus, buffers]: number[][] = [[], [], []];
      const calls: GpuCalls[] = [];
      for (const [index, request] of all.entries()) {
        await lab.analyze(request);
        if (countCalls) calls.push(await countCalls());
        if ((index + 1) % READ_EVERY > 0) continue;
        // Spent commands hold memory in both processes until they are collected, which would pass for a leak.
        if (onGpu) await worker.evaluate("gc()");
        tabs.push((await tab.memory()).now);
        gpus.push((await tab.memory("GPU")).now);
        buffers.push(calls.reduce((total, { bufferBytes }) => total + bufferBytes / 1e6, 0));
      }
      if (!onGpu) return growth("WASM: the tab", tabs);
      const each = (name: "dispatches" | "readBacks" | "compilations"): number[] => calls.map((one) => one[name]);
      return [
        ...growth("WebGPU: the tab", tabs),
        ...growth("the GPU's process", gpus),
        ...growth("buffers made since loading", buffers),
        { name: "dispatches an analysis", values: each("dispatches"), digits: 0 },
        { name: "most read-backs in one", values: [Math.max(...each("readBacks"))], digits: 0, atMost: 1 },
        { name: "shaders compiled since loading", values: [sum(each("compilations"))], digits: 0, atMost: 2 },
      ];
    },
    await harnessFiles(),
  );
}

async function switches(): Promise<Measure[]> {
  return inTab(
    tiny.models,
    async (tab) => {
      const harness = await openHarness(tab);
      const readings: number[] = [];
      for (const request of requests(TINY, 8).slice(0, SWITCHES)) {
        const lab = await openLab(harness, tiny.models, tiny.ids[0], "webgpu");
        await lab.analyze(request);
        readings.push((await tab.memory()).now + (await tab.memory("GPU")).now);
        await lab.close();
      }
      return growth("Ten Workers on WebGPU: both processes", readings);
    },
    await harnessFiles(),
  );
}

const PARTS = { wasm: () => analyses("wasm"), webgpu: () => analyses("webgpu"), switches };
for (const [name, measure] of Object.entries(PARTS)) if ((process.argv[2] ?? name) === name) report(await measure());
