import type { OpenedPairs, PairRow, ParallelCorpus, ParallelPair } from "./pairs.ts";

export function firstPairs(corpus: ParallelCorpus, limit = Infinity): ParallelCorpus {
  const count = Math.min(corpus.count, limit);
  async function* pairs(): AsyncGenerator<ParallelPair> {
    let given = 0;
    for await (const pair of corpus.pairs()) {
      yield pair;
      if (++given === count) return;
    }
  }
  return { name: corpus.name, count, pairs };
}

/** A test set runs document by document, so its first pairs would be of one or two subjects. */
export function spreadPairs(corpus: ParallelCorpus, limit = Infinity): ParallelCorpus {
  const count = Math.min(corpus.count, limit);
  async function* pairs(): AsyncGenerator<ParallelPair> {
    let [index, given] = [0, 0];
    for await (const pair of corpus.pairs()) {
      if (index++ < Math.floor((given * corpus.count) / count)) continue;
      yield pair;
      given++;
    }
  }
  return { name: corpus.name, count, pairs };
}

export interface Part {
  limit?: number;
  shard?: { index: number; count: number } | null;
}

/**
 * A stretch of the first `limit` rows. Shards follow one another, so their outputs join end to end. Each starts at a
 * multiple of `block`, so that its batches are those of a single run.
 */
export function partOfPairs(corpus: OpenedPairs, { limit = Infinity, shard }: Part, block: number): PairRows {
  const { index, count: shards } = shard ?? { index: 1, count: 1 };
  const taken = Math.min(corpus.count, limit);
  const edge = (before: number): number =>
    Math.min(taken, block * Math.ceil((Math.ceil(taken / block) * before) / shards));
  const [first, end] = [edge(index - 1), edge(index)];
  async function* rows(): AsyncGenerator<PairRow> {
    let place = 0;
    for await (const row of corpus.rows()) {
      if (place >= end) return;
      if (place++ >= first) yield row;
    }
  }
  return { name: corpus.name, count: end - first, pairs: rows };
}

export interface PairRows extends ParallelCorpus {
  pairs(): AsyncGenerator<PairRow>;
}
