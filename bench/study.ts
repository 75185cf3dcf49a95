// The study's targets for speed and memory. Usage: tsx bench/study.ts [speed|memory] [--sentences N]

import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { table } from "../cli/table.ts";
import { tabulate } from "../lib/arrays.ts";
import type { SentenceEntry } from "../lib/corpus/entry.ts";
import { encodeByLength } from "../lib/engine/by-length.ts";
import { openCorpus } from "../lib/node/corpora.ts";
import { packagePath } from "../lib/node/home.ts";
import { openSetup } from "../lib/node/open.ts";
import { Analyzer } from "../lib/sentence/analyzer.ts";
import { passesOf, planEntry } from "../lib/study/plan.ts";
import { runStudy, settingsOf } from "../lib/study/run.ts";
import { REPORT_PEAK } from "./peak-memory.ts";

interface Figure {
  name: string;
  value: number;
  atMost?: number;
}

/** The study and the plain passes take turns of this many sentences, so that a change in the machine's load hits both. */
const TURN = 128;
/** With fewer, the study has not yet taken the memory for its d × d sums. */
const SMALL_CORPUS = 400;

async function readNtrex(): Promise<SentenceEntry[]> {
  const sentences: SentenceEntry[] = [];
  for await (const entry of (await openCorpus("ntrex")).entries()) if (entry.kind === "sentence") sentences.push(entry);
  return sentences;
}

async function timed<T>(work: () => Promise<T>): Promise<[seconds: number, result: T]> {
  const start = performance.now();
  const result = await work();
  return [(performance.now() - start) / 1000, result];
}

/** The plain passes are the study's clean, noisy and control sentences, already tokenized and with no head sweep. */
async function speed(sentences: SentenceEntry[]): Promise<Figure[]> {
  const setup = await openSetup();
  const analyzer = new Analyzer(setup);
  const settings = settingsOf({}, setup);
  const passes = sentences.map((entry, index) =>
    passesOf(planEntry({ entry, ordinal: index + 1 }, analyzer, settings)).map(({ ids }) => ({ ids })),
  );

  let plain = 0;
  let turns = 0;
  async function* entries(): AsyncGenerator<SentenceEntry> {
    for (const [index, entry] of sentences.entries()) {
      if (index === turns * TURN) {
        const turn = passes.slice(index, ++turns * TURN).flat();
        plain += (await timed(() => encodeByLength(setup.model.encoder, turn)))[0];
      }
      yield entry;
    }
  }
  const [both] = await timed(() => runStudy(setup, { name: "ntrex", sha256: "", count: sentences.length, entries }));
  return [
    { name: `${passes.flat().length} plain passes, s`, value: plain },
    { name: `study of ${sentences.length} sentences, s`, value: both - plain },
    { name: "study / plain passes", value: (both - plain) / plain, atMost: 1.3 },
  ];
}

/** Runs the built command line on some sentences, and on ten copies of them. */
async function memory(sentences: SentenceEntry[]): Promise<Figure[]> {
  const folder = await mkdtemp(join(tmpdir(), "errata-bench-"));
  async function study(copies: number): Promise<{ seconds: number; megabytes: number }> {
    const file = join(folder, "corpus.txt");
    await writeFile(file, tabulate(copies, () => sentences.map(({ text }) => `${text}\n`).join("")).join(""));
    const command = ["--import", REPORT_PEAK, packagePath("dist/cli/main.js"), "study", file];
    const [seconds, { stdout }] = await timed(() => promisify(execFile)(process.execPath, command, { cwd: folder }));
    return { seconds, megabytes: Number(stdout.trim().split("\n").at(-1)) / 1024 };
  }
  try {
    const [small, large] = [await study(1), await study(10)];
    return [
      { name: `peak memory at ${sentences.length} sentences, MB`, value: small.megabytes, atMost: 1500 },
      { name: "peak memory at 10×, MB", value: large.megabytes, atMost: 1500 },
      { name: "memory at 10× / 1×", value: large.megabytes / small.megabytes, atMost: 1.2 },
      { name: "time at 10× / 1×", value: large.seconds / small.seconds, atMost: 10 },
    ];
  } finally {
    await rm(folder, { recursive: true });
  }
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { sentences: { type: "string" } } });
const limit = values.sentences === undefined ? undefined : Number(values.sentences);
const ntrex = await readNtrex();
const figures = [
  ...(positionals[0] === "memory" ? [] : await speed(ntrex.slice(0, limit))),
  ...(positionals[0] === "speed" ? [] : await memory(ntrex.slice(0, limit ?? SMALL_CORPUS))),
];
const missed = ({ value, atMost = Infinity }: Figure): boolean => !(value <= atMost);
const verdict = (figure: Figure): string =>
  figure.atMost === undefined ? "" : `${missed(figure) ? "MISSES" : "meets"} ${figure.atMost}`;
console.log(table(figures.map((figure) => [figure.name, figure.value.toFixed(2), verdict(figure)])));
if (figures.some(missed)) process.exitCode = 1;
