// A study on the command line. Usage: tsx bench/study.ts [rate|pytorch|memory] [--sentences N] [--rounds N]

import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs, promisify } from "node:util";
import { tabulate } from "../lib/base/arrays.ts";
import { interleave, ratios, timed } from "../lib/base/timing.ts";
import type { SentenceEntry } from "../lib/corpus/entry.ts";
import { openCorpus } from "../lib/corpus/node/corpora.ts";
import { DEFAULT_CHECKPOINT } from "../lib/model/checkpoint/default-model.ts";
import { downloadCheckpoint } from "../lib/model/checkpoint/node/hub.ts";
import { lastToken } from "../lib/model/encoding.ts";
import { encodeByLength } from "../lib/model/engine/by-length.ts";
import { readJson } from "../lib/node/files.ts";
import { packagePath } from "../lib/node/home.ts";
import { SentenceAnalyzer } from "../lib/sentence/analyzer.ts";
import { openSetup } from "../lib/sentence/node/open.ts";
import { passesOf, type Plan, planEntry } from "../lib/study/plan.ts";
import { settingsOf } from "../lib/study/run.ts";
import { parseStudy } from "../lib/study/study-file.ts";
import { largestDifference } from "../testing/numbers.ts";
import { REPORT_PEAK } from "./peak-memory.ts";
import { startPython } from "./python-peer.ts";
import { type Measure, report } from "./report.ts";

const ERROR = "prep";
/** PyTorch takes minutes for all of NTREX. */
const PEER_SENTENCES = 600;
/** With fewer, the study has not yet taken the memory for its d × d sums. */
const MEMORY_SENTENCES = 400;

const options = { sentences: { type: "string" }, rounds: { type: "string", default: "3" } } as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const rounds = Number(values.rounds);
const setup = await openSetup();
const folder = await mkdtemp(join(tmpdir(), "errata-bench-"));
const studyPath = join(folder, "study.json");
const ntrex: SentenceEntry[] = [];
for await (const entry of (await openCorpus("ntrex")).entries()) if (entry.kind === "sentence") ntrex.push(entry);

const firstOf = (usual: number): SentenceEntry[] => ntrex.slice(0, Number(values.sentences ?? usual));
const seconds = (times: number[]): number[] => times.map((time) => time / 1000);

function plansOf(sentences: SentenceEntry[]): Plan[] {
  const [analyzer, settings] = [new SentenceAnalyzer(setup), settingsOf({ errors: [ERROR] }, setup)];
  return sentences.map((entry, index) => planEntry({ entry, ordinal: index + 1 }, analyzer, settings));
}

/** The whole built command, with its start and its loading. */
async function command(sentences: SentenceEntry[], ...flags: string[]): Promise<{ time: number; megabytes: number }> {
  const file = join(folder, "corpus.txt");
  await writeFile(file, sentences.map(({ text }) => `${text}\n`).join(""));
  const args = ["--import", REPORT_PEAK, packagePath("dist/cli/main.js"), "study", file, "--out", studyPath, ...flags];
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return { time: performance.now() - start, megabytes: Number(stdout.trim().split("\n").at(-1)) / 1024 };
}

async function rate(): Promise<Measure[]> {
  const sentences = firstOf(ntrex.length);
  const passes = plansOf(sentences).flatMap(passesOf);
  const { study, plain } = await interleave(
    {
      study: async () => (await command(sentences, "--error", ERROR)).time,
      plain: () =>
        timed(() =>
          encodeByLength(
            setup.model.encoder,
            passes.map(({ ids }) => ({ ids })),
          ),
        ),
    },
    { rounds },
  );
  return [
    { name: `study of ${sentences.length} sentences, s`, values: seconds(study) },
    { name: `its ${passes.length} plain passes, s`, values: seconds(plain) },
    { name: "study / plain passes", values: ratios(study, plain), atMost: 1.3 },
  ];
}

/** PyTorch is handed token ids, and its time leaves out its start. It runs no control sentence, probe or CKA. */
async function pytorch(): Promise<Measure[]> {
  const sentences = firstOf(PEER_SENTENCES);
  const pairs = plansOf(sentences).flatMap(({ clean, trials: [{ noisy, errors }] }) =>
    errors.map((error) => ({
      clean: { ids: clean.ids, token: lastToken(clean, error.clean) },
      noisy: { ids: noisy.ids, token: lastToken(noisy, error.noisy) },
    })),
  );
  const checkpoint = process.env.ERRATA_CHECKPOINT || (await downloadCheckpoint(DEFAULT_CHECKPOINT));
  const python = await startPython("peers.study", { checkpoint, threads: availableParallelism() });
  let reply = { milliseconds: 0, gain: [[0]] };
  const { ours, peer } = await interleave(
    {
      ours: async () => (await command(sentences, "--error", ERROR)).time,
      peer: async () => (reply = (await python.ask({ pairs })) as typeof reply).milliseconds,
    },
    { rounds },
  ).finally(python.close);
  const { gain } = parseStudy(await readJson(studyPath)).results[ERROR].heads;
  return [
    { name: `study of ${sentences.length} sentences, s`, values: seconds(ours) },
    { name: "PyTorch, s", values: seconds(peer) },
    { name: "PyTorch / study", values: ratios(peer, ours), atLeast: 9 },
    {
      name: "largest difference in a head's mean gain",
      values: [largestDifference(gain, reply.gain)],
      digits: 4,
      atMost: 0.002,
    },
  ];
}

/** All three error types, on some sentences and on ten copies of them. */
async function memory(): Promise<Measure[]> {
  const sentences = firstOf(MEMORY_SENTENCES);
  const [small, large] = [await command(sentences), await command(tabulate(10, () => sentences).flat())];
  return [
    { name: `peak memory at ${sentences.length} sentences, MB`, values: [small.megabytes], digits: 0, atMost: 1500 },
    { name: "peak memory at 10×, MB", values: [large.megabytes], digits: 0, atMost: 1500 },
    { name: "memory at 10× / 1×", values: [large.megabytes / small.megabytes], atMost: 1.2 },
    { name: "time at 10× / 1×", values: [large.time / small.time], atMost: 10 },
  ];
}

try {
  for (const [name, measure] of Object.entries({ rate, pytorch, memory })) {
    if (positionals.length === 0 || positionals.includes(name)) report(await measure());
  }
} finally {
  await rm(folder, { recursive: true });
}
