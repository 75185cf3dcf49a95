// A system's peak memory at its worst, and what a larger corpus adds. Needs `uv sync` in training/.

import { appendFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openAlignedLines } from "../lib/corpus/node/aligned-lines.ts";
import { report } from "./report.ts";
import { pythonPeak, trainingPeak } from "./training-memory.ts";

const MAX_WORDS = 80;
/** More than fit in memory at once, so a larger batch only takes more turns. */
const BATCH = 24;
const TEST_PAIRS = 3;
const COPIES = 20;
const INDEX_CORPUS =
  "from pathlib import Path; from errata_training.systems.pool import Pool; " +
  `next(Pool(Path(sys.argv[1]), "all", ${MAX_WORDS}).batches(${BATCH}, 1, 0))`;

function taggedLine([source, target]: string[]): string {
  const side = (text: string): object => {
    const words = text.trim().split(/\s+/);
    return { text, words, tags: words.map((_, word) => (word === 1 ? "DIV" : "EQ")) };
  };
  return `${JSON.stringify({ divergent: true, source: side(source), target: side(target) })}\n`;
}

const pairs: string[][] = [];
for await (const sides of (await openAlignedLines(["wmt-train", "wmt-train-fr"])).rows()) {
  if (sides.every((side) => side.trim() && side.split(/\s+/).length <= MAX_WORDS)) pairs.push(sides);
}
const longest = pairs.toSorted((a, b) => b.join().length - a.join().length).slice(0, BATCH);
const folder = await mkdtemp(join(tmpdir(), "errata-bench-"));
try {
  const [train, test, corpus] = ["longest.jsonl", "longest.tsv", "corpus.jsonl"].map((name) => join(folder, name));
  await writeFile(train, longest.map(taggedLine));
  await writeFile(
    test,
    longest.slice(0, TEST_PAIRS).map((sides) => `${sides.join("\t")}\n`),
  );
  // The second step is the first with the optimiser's state in memory.
  const flags = ["--system", "div-factorized", "--train", train, "--dev", test, "--test", test, "--beams", "10"];
  const peak = (name: string, ...more: string[]): Promise<number> =>
    trainingPeak("systems.train", [
      ...flags,
      "--steps",
      "2",
      "--batch",
      `${BATCH}`,
      "--out",
      join(folder, name),
      ...more,
    ]);
  const [scratch, tuned] = [await peak("scratch", "--from-scratch"), await peak("tuned")];

  const lines = pairs.map(taggedLine).join("");
  await writeFile(corpus, lines);
  const small = await pythonPeak(INDEX_CORPUS, [corpus]);
  for (let copy = 1; copy < COPIES; copy++) await appendFile(corpus, lines);
  const added = ((await pythonPeak(INDEX_CORPUS, [corpus])) - small) * 2 ** 20;
  report([
    { name: "peak memory, a base-size Transformer from scratch, MB", values: [scratch], digits: 0, atMost: 8000 },
    { name: "peak memory, all of t5-small, MB", values: [tuned], digits: 0, atMost: 8000 },
    { name: "bytes of memory for each further pair", values: [added / pairs.length / (COPIES - 1)], digits: 0 },
    { name: "bytes on disk for each pair", values: [Buffer.byteLength(lines) / pairs.length], digits: 0 },
  ]);
} finally {
  await rm(folder, { recursive: true });
}
