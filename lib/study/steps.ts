import type { Encoding } from "../model/encoding.ts";
import type { BatchEncoder } from "../model/engine/by-length.ts";
import { interventionOf } from "../model/engine/intervention.ts";
import { inputOf } from "../model/engine/sequence.ts";
import { type Pass, passesOf, type Plan } from "./plan.ts";

/** The work between two chances to stop: one batch, which stays in a core's cache. */
const STEP_TOKENS = 384;

export interface Step {
  /** The plans whose last pass was in this step. Their encodings are dropped at the next. */
  ready: Plan[];
  encodings: ReadonlyMap<Pass, Encoding>;
}

interface Job {
  passes: Pass[];
  ready: Plan[];
}

/** Longest first. An entry's passes are of nearly one length, so few are held at a time. */
function* jobsOf(plans: readonly Plan[]): Generator<Job> {
  const longestFirst = (a: Pass, b: Pass): number => b.ids.length - a.ids.length;
  // A causal model computes a batch's shared prefixes once, so there an entry's passes stay together.
  const queue = plans.some(({ scored }) => scored)
    ? plans.toSorted((a, b) => longestFirst(a.clean, b.clean)).flatMap(passesOf)
    : plans.flatMap(passesOf).sort(longestFirst);
  const waiting = new Set(plans);
  while (queue.length > 0) {
    const passes = queue.splice(0, Math.ceil(STEP_TOKENS / queue[0].ids.length));
    const ready = [...waiting].filter((plan) => passesOf(plan).every((pass) => !queue.includes(pass)));
    for (const plan of ready) waiting.delete(plan);
    yield { passes, ready };
  }
}

async function* encodeAhead(encoder: BatchEncoder, chunks: AsyncIterable<Plan[]>): AsyncGenerator<[Job, Encoding[]]> {
  const started: Promise<[Job, Encoding[]]>[] = [];
  for await (const plans of chunks) {
    for (const job of jobsOf(plans)) {
      // Only what the encoder reads, since it may be copied to another thread.
      const sequences = job.passes.map((pass) => ({ ...inputOf(pass), ...interventionOf(pass) }));
      started.push(encoder.encode(sequences).then((encodings) => [job, encodings]));
      // A failure is thrown in its turn, and not at all after a stop.
      started.at(-1)!.catch(() => undefined);
      if (started.length > (encoder.ahead ?? 0)) yield started.shift()!;
    }
  }
  yield* started;
}

/** The batches and their order do not depend on how many run at once, so neither does a study. */
export async function* encodeInSteps(encoder: BatchEncoder, chunks: AsyncIterable<Plan[]>): AsyncGenerator<Step> {
  const encodings = new Map<Pass, Encoding>();
  for await (const [{ passes, ready }, results] of encodeAhead(encoder, chunks)) {
    results.forEach((encoding, index) => encodings.set(passes[index], encoding));
    yield { ready, encodings };
    for (const pass of ready.flatMap(passesOf)) encodings.delete(pass);
  }
}
