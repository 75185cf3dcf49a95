// Types and toggles on a 100-word sentence, and records the main thread's longest task. The model has 12 layers of 16
// heads. It is random and narrow, since the page's work follows only from its shape.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { tabulate } from "../lib/base/arrays.ts";
import type { Checkpoint } from "../lib/model/checkpoint/checkpoint.ts";
import { openDefaultCheckpoint } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { nodeRuntime } from "../lib/model/node/runtime.ts";
import { variantId } from "../lib/model/pack/variant.ts";
import { type SentenceView, writeSentenceLink } from "../lib/site/links/sentence-link.ts";
import { errata } from "../testing/cli.ts";
import { firstLines } from "../testing/corpus.ts";
import { openQuietly, timeToggle } from "./painted.ts";
import { randomTensor } from "./random-checkpoint.ts";
import { type Measure, report } from "./report.ts";
import { analysed, inTab } from "./tab.ts";
import { watchLongTasks } from "./watch-tasks.ts";

const [MODEL, VARIANT] = ["random-12x16", "other"];
const [LAYERS, HEADS, WIDTH, HIDDEN, WORDS] = [12, 16, 64, 128, 100];
const TYPED = " So it goes on and on";

/** The default model's encoder and tokenizer, in the other shape and with new weights. */
function reshaped(t5: Checkpoint, revision: string): Checkpoint {
  const old = t5.config as Record<string, number>;
  const lengths = { [old.d_model]: WIDTH, [old.d_ff]: HIDDEN, [old.num_heads]: HEADS };
  const tensors = [...t5.tensors]
    .filter(([name]) => !name.startsWith("decoder."))
    .flatMap(([name, { shape }]) =>
      tabulate(LAYERS, (layer) => {
        const each = name.replace(/block\.\d+/, `block.${layer}`);
        return [
          each,
          randomTensor(
            each,
            shape.map((length) => lengths[length] ?? length),
          ),
        ] as const;
      }),
    );
  const config = { ...old, num_layers: LAYERS, num_heads: HEADS, d_model: WIDTH, d_ff: HIDDEN, d_kv: WIDTH / HEADS };
  return { ...t5, name: MODEL, revision, config, tensors: new Map(tensors) };
}

async function longTasks(page: Page): Promise<number[]> {
  const tasksSoFar = await watchLongTasks(page);
  for (const name of ["Noisy", "Clean"]) {
    await page.locator(`[aria-label="${name} sentence"]`).press("ControlOrMeta+End");
    await page.keyboard.type(TYPED, { delay: 100 });
    await analysed(page);
  }
  for (let layer = 1; layer <= LAYERS; layer++) await timeToggle(page, layer, layer);
  return tasksSoFar();
}

const home = mkdtempSync(join(tmpdir(), "errata-bench-"));
try {
  const models = new ModelFolder(join(home, "models"));
  const [t5, runtime, lines] = await Promise.all([openDefaultCheckpoint({}), nodeRuntime(), firstLines("ntrex", 60)]);
  for (const id of [MODEL, variantId(MODEL, VARIANT)]) {
    await models.add(reshaped(t5, id), { id, precision: "int8", runtime });
    const training = ["probe", "train", "-", "--model", id, "--error", "article", "--epochs", "1"];
    const { status, stderr } = await errata(training, {
      env: { ...process.env, ERRATA_HOME: home },
      input: lines.join("\n"),
    });
    if (status !== 0) throw new Error(stderr);
  }
  const clean = lines.join(" ").split(" ").slice(0, WORDS).join(" ");
  const pair = { model: MODEL, clean, noisy: clean.replace(" the ", " a ") };
  const views: Record<string, Partial<SentenceView>> = {
    "Attention by part of speech": pair,
    "Attention by word": { ...pair, attention: "words" },
    "Two variants, attention by word": { ...pair, attention: "words", compare: VARIANT },
  };
  const measures: Measure[] = [];
  for (const [name, view] of Object.entries(views)) {
    const tasks = await inTab(models, async ({ page, address }) => {
      await openQuietly(page, address + writeSentenceLink(view));
      return longTasks(page);
    });
    measures.push({ name: `${name}: tasks over 50 ms`, values: [tasks.length], digits: 0, atMost: 0 });
    if (tasks.length > 0) measures.push({ name: "The longest, ms", values: [Math.max(...tasks)], digits: 0 });
  }
  report(measures);
} finally {
  rmSync(home, { recursive: true, force: true });
}
