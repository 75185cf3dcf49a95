import { tabulate } from "../arrays.ts";
import type { Lab } from "../web/lab.ts";
import type { WebBackend } from "../web/runtime-files.ts";
import { Connection } from "./connection.ts";
import { spawnLab } from "./engines.ts";
import type { Resolved } from "./resolve.ts";

/** Milliseconds, one a round. */
export interface Timings {
  backend: WebBackend;
  threads: number;
  /** From the page's request to its answer, for a pair that the Worker has not kept. */
  analysis: number[];
  /** Both sentences through the encoder as one batch, with no sweep and nothing measured. */
  plain: number[];
}

const WARM_UP_ROUNDS = 10;
const ROUNDS = 30;

/** 25 words. There are more of them than the Worker keeps passes for. */
const PAIRS = ["committee", "council", "board", "jury", "panel", "court"].map((noun) => {
  const clean = `The ${noun}, which met in a small room on the third floor of the old library, rejected both new proposals after an hour of debate.`;
  return { clean, noisy: clean.replace("an hour", "a hour") };
});

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Times the two in turn, in a Worker of its own. */
export async function timeBackend({ pack, setup }: Resolved, backend: WebBackend): Promise<Timings> {
  const connection = new Connection<Lab>(spawnLab(), pack, backend, () => {});
  try {
    const timings: Timings = { backend, threads: await connection.ready, analysis: [], plain: [] };
    for (const pair of tabulate(WARM_UP_ROUNDS + ROUNDS, (round) => PAIRS[round % PAIRS.length])) {
      timings.analysis.push(await time(() => connection.call((lab) => lab.analyze(setup, pair))));
      timings.plain.push(await time(() => connection.call((lab) => lab.plainPass(setup, [pair.clean, pair.noisy]))));
    }
    return { ...timings, analysis: timings.analysis.slice(WARM_UP_ROUNDS), plain: timings.plain.slice(WARM_UP_ROUNDS) };
  } finally {
    connection.close();
  }
}
