// The fine-tuning's peak memory at its worst: the paper's batches of the longest pairs in WMT. Needs `uv sync` in training/.

import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { openAlignedLines } from "../lib/node/aligned-lines.ts";
import { pythonEnvironment, usualPython } from "../lib/node/python.ts";
import { report } from "./report.ts";

/** One batch, with room for the pairs that are too long to train on. */
const PAIRS = 66;
const TRAIN_AND_REPORT =
  "import resource; from errata_training.finetune import main; main(); " +
  "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)";

const rows: string[] = [];
for await (const sides of (await openAlignedLines(["wmt-train", "wmt-train-de"])).rows()) rows.push(sides.join("\t"));
const folder = await mkdtemp(join(tmpdir(), "errata-bench-"));
try {
  const corpus = join(folder, "longest.tsv");
  await writeFile(
    corpus,
    rows
      .sort((a, b) => b.length - a.length)
      .slice(0, PAIRS)
      .join("\n"),
  );
  // The second step is the first with the optimiser's state in memory.
  const flags = ["--train", corpus, "--dev", corpus, "--dev-limit", "4", "--part", "all", "--steps", "2"];
  const args = ["-c", TRAIN_AND_REPORT, ...flags, "--out", join(folder, "run")];
  const { stdout } = await promisify(execFile)(usualPython(), args, { env: pythonEnvironment() });
  const megabytes = Number(stdout.trim().split("\n").at(-1)) / 1024;
  report([{ name: "peak memory, training all of t5-small, MB", values: [megabytes], digits: 0, atMost: 8000 }]);
} finally {
  await rm(folder, { recursive: true });
}
