import { createReadStream } from "node:fs";
import type { OnProgress } from "../../../base/progress.ts";
import type { ParallelCorpus, ParallelPair } from "../../../corpus/pairs.ts";
import { readRecords } from "../../../corpus/records.ts";
import { after, ensureLines } from "../../../node/line-file.ts";
import { isFault, judgeCorpus, SIDE_NAMES } from "../../judge.ts";
import { type ScoredSide, untagged } from "../../scored-pair.ts";
import { type CorruptionPlan, syntheticPair } from "../../synthetic/corrupt-corpus.ts";
import { corruptionResources } from "../../synthetic/node/corrupter.ts";
import { DEFAULT_SIMILARITY } from "../../tagger/default-encoder.ts";
import { type DivergenceOptions, openDivergenceTagger, openSimilarity } from "../../tagger/node/open.ts";
import type { PoolPair } from "../tag-file.ts";

// Each of these leaves a file, and does nothing once that is there.

interface Work {
  total: number;
  onProgress?: OnProgress;
}

function ensureRecords(
  path: string,
  stage: string,
  { total, onProgress }: Work,
  records: (done: number) => AsyncIterable<object>,
): Promise<void> {
  return ensureLines(path, async function* (done) {
    for await (const record of records(done)) {
      yield JSON.stringify(record);
      onProgress?.({ stage, done: ++done, total, unit: "items" });
    }
  });
}

/** Of a file that one of these stages wrote. */
export async function* readPool(path: string): AsyncGenerator<PoolPair & { type?: string | null }> {
  for await (const { record } of readRecords({ name: path, bytes: () => createReadStream(path) }))
    yield record as PoolPair;
}

/** The usable pairs of such a file that were corrupted, or are tagged divergent. */
export async function countDivergent(path: string): Promise<number> {
  let count = 0;
  for await (const { divergent, type, fault } of readPool(path)) if (!fault && (divergent || type)) count++;
  return count;
}

export async function* textsOf(records: AsyncIterable<PoolPair>): AsyncGenerator<ParallelPair> {
  for await (const { line, source, target, fault } of records) {
    yield { line, source: source.text, target: target.text, fault };
  }
}

/** Two aligned files, `stem.source` and `stem.target`, of the usable pairs. */
export async function ensureSides(stem: string, corpus: ParallelCorpus): Promise<string[]> {
  for (const side of SIDE_NAMES) {
    async function* sentences(): AsyncGenerator<string> {
      for await (const pair of corpus.pairs()) if (!pair.fault) yield pair[side].trim().replace(/[\r\n]+/g, " ");
    }
    await ensureLines(`${stem}.${side}`, (done) => after(done, sentences()));
  }
  return SIDE_NAMES.map((side) => `${stem}.${side}`);
}

export function ensureCorrupted(path: string, corpus: ParallelCorpus, plan: CorruptionPlan, work: Work): Promise<void> {
  return ensureRecords(path, "Corrupting", work, async function* (done) {
    const resources = await corruptionResources(corpus, plan.types);
    for await (const pair of after(done, corpus.pairs())) yield syntheticPair(pair, plan, resources);
  });
}

export function ensureCopied(path: string, records: () => AsyncIterable<PoolPair>, work: Work): Promise<void> {
  return ensureRecords(path, "Copying tags", work, (done) => after(done, records()));
}

export function ensureTagged(
  path: string,
  pairs: () => AsyncIterable<ParallelPair>,
  work: Work & DivergenceOptions,
): Promise<void> {
  const side = ({ text, words, tags }: ScoredSide): PoolPair["source"] => ({ text, words, tags });
  return ensureRecords(path, "Tagging", work, async function* (done): AsyncGenerator<PoolPair> {
    const { tag } = await openDivergenceTagger(work);
    for await (const chunk of judgeCorpus(tag, after(done, pairs()))) {
      for (const { pair, outcome } of chunk) {
        const { line, source, target } = pair;
        yield isFault(outcome)
          ? { line, divergent: true, source: untagged(source), target: untagged(target), ...outcome }
          : { line, divergent: outcome.divergent, source: side(outcome.source), target: side(outcome.target) };
      }
    }
  });
}

/** Adds to each tagged pair whether the similarity filter keeps it. */
export function ensureSimilarity(path: string, tagged: string, work: Work & DivergenceOptions): Promise<void> {
  return ensureRecords(path, "Comparing embeddings", work, async function* (done) {
    const records = after(done, readPool(tagged));
    for await (const chunk of judgeCorpus(await openSimilarity(work), textsOf(after(done, readPool(tagged))))) {
      for (const { outcome } of chunk) {
        const record: unknown = (await records.next()).value;
        yield { ...(record as PoolPair), similar: !isFault(outcome) && outcome.score >= DEFAULT_SIMILARITY };
      }
    }
    await records.return(undefined);
  });
}
