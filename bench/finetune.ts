// The fine-tuning's peak memory at its worst: the paper's batches of the longest pairs in WMT. Needs `uv sync` in training/.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openAlignedLines } from "../lib/corpus/node/aligned-lines.ts";
import { report } from "./report.ts";
import { trainingPeak } from "./training-memory.ts";

/** One batch, with room for the pairs that are too long to train on. */
const PAIRS = 66;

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
  const megabytes = await trainingPeak("finetune.train", [...flags, "--out", join(folder, "run")]);
  report([{ name: "peak memory, training all of t5-small, MB", values: [megabytes], digits: 0, atMost: 8000 }]);
} finally {
  await rm(folder, { recursive: true });
}
