// The peak memory of `errata study` while it writes its rows, its heads' rows and its states, as its corpus grows.
// Usage: tsx bench/rows-memory.ts [SENTENCES]

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tabulate } from "../lib/base/arrays.ts";
import { ensureDefaultPack } from "../lib/model/node/default-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { packagePath } from "../lib/node/home.ts";
import { firstLines } from "../testing/corpus.ts";
import { REPORT_PEAK } from "./peak-memory.ts";
import { report } from "./report.ts";

/** A group's sums grow with its first few hundred words, so a smaller corpus would measure those and not the rows. */
const SENTENCES = Number(process.argv[2] ?? 400);
const SIZES = [SENTENCES, 10 * SENTENCES];
const OUTPUTS = ["--rows", "rows.parquet", "--head-rows", "heads.csv", "--states", "states.safetensors", "--explorer"];

const lines = await firstLines("ntrex", SENTENCES);

/** In MB. The larger corpus repeats the smaller, so that both have the same longest batch. */
function peakMemory(count: number): number {
  const cwd = mkdtempSync(join(tmpdir(), "errata-bench-"));
  try {
    writeFileSync(join(cwd, "corpus.txt"), tabulate(count, (line) => `${lines[line % lines.length]}\n`).join(""));
    const command = [packagePath("dist/cli/main.js"), "study", "corpus.txt", "--error", "prep", ...OUTPUTS];
    const run = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...command], { cwd, encoding: "utf8" });
    if (run.status !== 0) throw new Error(`errata study failed: ${run.stderr}`);
    return (1024 * Number(run.stdout.trim().split("\n").at(-1))) / 1e6;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

// Building the pack would count in the first run.
await ensureDefaultPack(new ModelFolder());
const peaks = SIZES.map(peakMemory);
report([
  ...SIZES.map((size, index) => ({ name: `peak MB for ${size} sentences`, values: [peaks[index]], digits: 0 })),
  { name: "their ratio", values: [peaks[1] / peaks[0]], atMost: 1.2 },
]);
