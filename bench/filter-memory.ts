// The peak memory of `errata diverge filter` as its corpus grows. The pairs are WMT's shortest, which keeps it to minutes.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tabulate } from "../lib/base/arrays.ts";
import { openDivergenceTagger } from "../lib/divergence/tagger/node/open.ts";
import { packagePath } from "../lib/node/home.ts";
import { firstLines } from "../testing/corpus.ts";
import { REPORT_PEAK } from "./peak-memory.ts";
import { report } from "./report.ts";

const SIZES = [2000, 20_000];
const WMT_PAIRS = 11_020;

const [sources, targets] = await Promise.all(["wmt-train", "wmt-train-fr"].map((name) => firstLines(name, WMT_PAIRS)));
const rows = sources.map((source, line) => `${source}\t${targets[line]}`);
const shortest = new Set(rows.toSorted((a, b) => a.length - b.length).slice(0, SIZES[0]));
const short = rows.filter((row) => shortest.has(row));
const folder = mkdtempSync(join(tmpdir(), "errata-bench-"));

/** In MB. */
function peakMemory(count: number): number {
  const [corpus, kept, dropped] = ["corpus", "kept", "dropped"].map((name) => join(folder, `${name}-${count}.tsv`));
  writeFileSync(corpus, tabulate(count, (line) => `${short[line % short.length]}\t${line}\n`).join(""));
  const command = [packagePath("dist/cli/main.js"), "diverge", "filter", corpus, "--out", kept, "--dropped", dropped];
  const run = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...command], { encoding: "utf8" });
  if (run.status !== 0) throw new Error(`errata diverge filter failed: ${run.stderr}`);
  return (1024 * Number(run.stdout.trim())) / 1e6;
}

// Building the pack would count in the first run.
await openDivergenceTagger();
const peaks = SIZES.map(peakMemory);
rmSync(folder, { recursive: true });
report([
  ...SIZES.map((size, index) => ({ name: `peak MB for ${size} pairs`, values: [peaks[index]], digits: 0 })),
  { name: "their ratio", values: [peaks[1] / peaks[0]], atMost: 1.2 },
]);
