import { looksLikeConllu } from "./conllu.ts";
import type { CorpusEntry } from "./entry.ts";
import { openPairs, type PairFile, type ParallelCorpus, type ParallelPair } from "./pairs.ts";
import { readCorpus, sampleOf } from "./read.ts";

/** As `openPairs` for two files, of which either may be CoNLL-U. Its nth sentence then stands for line n. */
export async function openPairsWithTrees(first: PairFile, second: PairFile): Promise<ParallelCorpus> {
  const [hasTrees, secondHasTrees] = [await isTreebank(first), await isTreebank(second)];
  const corpus = await openPairs(hasTrees ? asLines(first) : first, secondHasTrees ? asLines(second) : second);
  if (!hasTrees) return corpus;

  async function* pairs(): AsyncGenerator<ParallelPair> {
    const entries = entriesOf(first);
    try {
      for await (const pair of corpus.pairs()) {
        const entry: CorpusEntry = (await entries.next()).value;
        if (entry.kind === "sentence") yield { ...pair, gold: { tags: entry.tags, heads: entry.heads } };
        if (entry.kind === "skipped")
          yield { ...pair, fault: `${entry.reason}, at line ${entry.line} of ${first.name}` };
      }
    } finally {
      await entries.return(undefined);
    }
  }
  return { ...corpus, pairs };
}

async function isTreebank({ name, bytes }: PairFile): Promise<boolean> {
  return looksLikeConllu(await sampleOf(bytes(), name));
}

function entriesOf({ name, bytes }: PairFile): AsyncGenerator<CorpusEntry> {
  return readCorpus(bytes(), { name, format: "conllu" });
}

function asLines(treebank: PairFile): PairFile {
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const entry of entriesOf(treebank)) {
      yield new TextEncoder().encode(`${entry.kind === "sentence" ? entry.text : ""}\n`);
    }
  }
  return { name: `the text of ${treebank.name}`, bytes };
}
