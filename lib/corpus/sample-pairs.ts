import type { ParallelCorpus, ParallelPair } from "./pairs.ts";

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
