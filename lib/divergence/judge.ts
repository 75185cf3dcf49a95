import { windowsOf } from "../base/windows.ts";
import type { ParallelPair } from "../corpus/pairs.ts";
import { splitWords, type Word } from "../text/words.ts";

/** A sentence as written, and its words. */
export interface Side {
  text: string;
  words: Word[];
}

/** The source, then the target. */
export type Sides = readonly Side[];

/** Why a pair cannot be judged: a phrase to follow "line 12: ". */
export interface Fault {
  fault: string;
}

/** Gives a result or a fault for each pair, in order. */
export type Judge<Result> = (pairs: readonly Sides[]) => Promise<(Result | Fault)[]>;

export const SIDE_NAMES = ["source", "target"] as const;

/** Enough pairs that each batch is of like length. */
export const CHUNK_PAIRS = 256;

export function isFault(outcome: object): outcome is Fault {
  return "fault" in outcome;
}

/** The source is split as English and the target as French. They differ only in French elision. */
export function sidesOf({ source, target }: Pick<ParallelPair, "source" | "target">): Sides {
  return [
    { text: source, words: splitWords(source, "en") },
    { text: target, words: splitWords(target, "fr") },
  ];
}

/** Runs `work` on the items that are sound. A fault keeps its place among the results. */
export async function aroundFaults<Item extends object, Result>(
  items: readonly (Item | Fault)[],
  work: (sound: Item[]) => Promise<Result[]>,
): Promise<(Result | Fault)[]> {
  const results = await work(items.filter((item): item is Item => !isFault(item)));
  let next = 0;
  return items.map((item) => (isFault(item) ? item : results[next++]));
}

/** Judges a stream of pairs a chunk at a time, and gives each with its outcome, in order. */
export async function* judgeCorpus<Result, Pair extends ParallelPair>(
  judge: Judge<Result>,
  pairs: AsyncIterable<Pair>,
  chunkPairs = CHUNK_PAIRS,
): AsyncGenerator<{ pair: Pair; outcome: Result | Fault }[]> {
  for await (const chunk of windowsOf(pairs, chunkPairs)) {
    const outcomes = await aroundFaults(
      chunk.map((pair) => (pair.fault ? { fault: pair.fault } : sidesOf(pair))),
      judge,
    );
    yield chunk.map((pair, index) => ({ pair, outcome: outcomes[index] }));
  }
}
