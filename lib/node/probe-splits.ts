import { UserError } from "../errors.ts";
import type { NumberedEntry } from "../probes/examples.ts";
import { seededRandom, shuffled } from "../random.ts";
import { openCorpus } from "./corpora.ts";
import type { ProbeTraining, Split } from "./train-probes.ts";

/** Training holds one state of every word in memory: about 1 GB at this size for the default model. */
export const MAX_TRAINING_SENTENCES = 20_000;
const MIN_SENTENCES = 20;
const HELD_OUT_SHARE = 0.1;

/** Paths or names of public corpora. A set that is left out is a tenth of `train`. */
export interface ProbeCorpora {
  train: string;
  development?: string;
  test?: string;
  /** The most sentences to take from each. */
  limit?: number;
  corpusOptions?: Parameters<typeof openCorpus>[1];
}

/** What the shipped probes were trained on. */
export const STANDARD_CORPORA: ProbeCorpora = { train: "wmt-train", development: "wmt-dev", test: "ntrex" };

export async function readSplits(
  { train, development, test, limit = Infinity, corpusOptions }: ProbeCorpora,
  { seed, onSkipped }: Pick<ProbeTraining, "seed" | "onSkipped">,
): Promise<ProbeTraining["splits"]> {
  async function read(source: string): Promise<Split> {
    const corpus = await openCorpus(source, corpusOptions);
    const { name, sha256, count } = corpus;
    if (Math.min(count, limit) > MAX_TRAINING_SENTENCES) {
      throw new UserError(
        `${name} has ${count} sentences; probes take at most ${MAX_TRAINING_SENTENCES}. Use --limit.`,
      );
    }
    const entries: NumberedEntry[] = [];
    for await (const entry of corpus.entries()) {
      if (entry.kind === "skipped") onSkipped?.(name, entry.line, entry.reason);
      else if (entries.push({ entry, ordinal: entries.length + 1 }) >= limit) break;
    }
    return { name, sha256, entries };
  }

  const all = await read(train);
  if (all.entries.length < MIN_SENTENCES) {
    throw new UserError(`${all.name} gives ${all.entries.length} sentences; probes need at least ${MIN_SENTENCES}.`);
  }
  const remaining = shuffled(all.entries, seededRandom(seed, "split"));
  const heldOut = (): Split => ({
    ...all,
    name: `a tenth of ${all.name}`,
    entries: remaining.splice(0, Math.round(all.entries.length * HELD_OUT_SHARE)),
  });
  return {
    development: development ? await read(development) : heldOut(),
    test: test ? await read(test) : heldOut(),
    train: { ...all, entries: remaining },
  };
}
