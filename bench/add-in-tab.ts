// Adds a random checkpoint of NLLB-600M's size in Chromium, from a hub on this machine, and measures the tab's memory.
//
//   npm run bench -- add-in-tab
//
// It needs 6 GB of disk. `npx tsx bench/add-in-tab.ts small` tries it on a small model.

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Progress } from "../lib/base/progress.ts";
import { timed } from "../lib/base/timing.ts";
import { addPack } from "../lib/model/node/add-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { type BuilderHarness, builderHarness } from "../testing/builder-harness.ts";
import { startMockHub } from "../testing/mock-hub.ts";
import { tinyFolder } from "../testing/tiny-models.ts";
import { NLLB_600M, type Shape, writeCheckpoint } from "./random-checkpoint.ts";
import { report } from "./report.ts";
import { inTab, type Tab } from "./tab.ts";

declare const harness: BuilderHarness;

const REPOSITORY = "random/nllb";
const SMALL: Shape = { ...NLLB_600M, layers: 2, decoderLayers: 1, pieces: 16_000 };
const shape = process.argv[2] === "small" ? SMALL : NLLB_600M;

const READ_EVERY_MS = 250;

/** Gives the tab's highest memory so far. The system's own record of the peak is reset now and then, so it is read often. */
function followPeak({ page, memory }: Tab): () => Promise<number> {
  let highest = 0;
  async function read(): Promise<number> {
    const { peak } = await memory();
    return (highest = Math.max(highest, peak));
  }
  const timer = setInterval(() => read().catch(() => {}), READ_EVERY_MS).unref();
  page.on("close", () => clearInterval(timer));
  return read;
}

/** Prints each stage as it begins, with the tab's peak until then. */
async function followStages({ page }: Tab, peakSoFar: () => Promise<number>): Promise<void> {
  const start = performance.now();
  let last = "";
  await page.exposeFunction("tell", async ({ stage, done, total }: Progress) => {
    const line = done === total ? `${stage}: done` : stage;
    if (line === last) return;
    last = line;
    const [seconds, peak] = [(performance.now() - start) / 1000, await peakSoFar()];
    console.log(`${seconds.toFixed(0).padStart(4)} s ${peak.toFixed(0).padStart(5)} MB  ${line}`);
  });
}

declare function tell(progress: Progress): void;

const scratch = mkdtempSync(join(tmpdir(), "errata-add-in-tab-"));
const hub = await startMockHub();
try {
  const folder = join(scratch, "checkpoint");
  mkdirSync(folder);
  await writeCheckpoint(folder, shape);
  hub.repositories.set(REPOSITORY, { folder });
  // A site has at least one model.
  const models = new ModelFolder(join(scratch, "models"));
  await addPack(tinyFolder("tiny-bert"), { models });

  const options = { hub: hub.address, profile: join(scratch, "profile") };
  await inTab(
    models,
    async (tab) => {
      const { page, address, memory } = tab;
      const peakSoFar = followPeak(tab);
      await followStages(tab, peakSoFar);
      await page.goto(`${address}builder/`);
      const { id, bytes, encoderBytes } = await page.evaluate(
        (repository) => harness.builder.inspect({ repository }),
        REPOSITORY,
      );
      const encoderMs = await timed(() =>
        page.evaluate((repository) => harness.builder.add({ repository }, { onProgress: tell }), REPOSITORY),
      );
      const [encoderPeak, encoderSent] = [await peakSoFar(), hub.bytesSent()];
      const decoderMs = await timed(() =>
        page.evaluate((id) => harness.builder.addDecoder(id, { onProgress: tell }), id),
      );
      const [{ held }] = await page.evaluate(() => harness.heldModels());
      const requests = hub.requests.filter(({ kind }) => kind !== "bytes").length;
      const whole = { digits: 0 };
      report([
        { name: "the checkpoint, MB", values: [bytes / 1e6], ...whole },
        { name: "the tab's peak with the encoder, MB", values: [encoderPeak], ...whole, atMost: 1000 },
        { name: "and with the decoder", values: [await peakSoFar()], ...whole, atMost: 1000 },
        { name: "the peak of the browser's own process, MB", values: [(await memory("browser")).peak], ...whole },
        { name: "downloaded for the encoder, MB", values: [encoderSent / 1e6], ...whole },
        {
          name: "bytes beyond what was announced for it",
          values: [encoderSent - encoderBytes],
          ...whole,
          atMost: 2 ** 20,
        },
        { name: "bytes downloaded twice", values: [hub.bytesSent() - bytes], ...whole, atMost: 0 },
        { name: "requests that the hub counts", values: [requests], ...whole, atMost: 300 },
        { name: "kept in the end, MB", values: [held!.bytes / 1e6], ...whole },
        { name: "the encoder, s", values: [encoderMs / 1000], ...whole },
        { name: "the decoder, s", values: [decoderMs / 1000], ...whole },
      ]);
    },
    await builderHarness(),
    options,
  );
} finally {
  hub.stop();
  rmSync(scratch, { recursive: true, force: true });
}
