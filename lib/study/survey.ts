import type { StudyCorpus } from "../corpus/corpus.ts";
import { distinctNames, namedTypes } from "../noise/own-types.ts";

/** A table whose type column holds something else could name a type in every row. */
export const MAX_CORPUS_TYPES = 64;
/** Each group that grows takes d × d sums at every state: 59 MB for the default model. */
export const GROWING_TYPES = 6;

/** What a first reading shows. Every shard reads the same, so all make the same choices. */
export interface Survey {
  count: number;
  /** The corpus's own error types, commonest first. */
  labels: string[];
}

export async function surveyCorpus(corpus: StudyCorpus, limit: number | null, signal?: AbortSignal): Promise<Survey> {
  const counts = new Map<string, number>();
  let count = 0;
  for await (const entry of corpus.entries()) {
    if (entry.kind === "skipped") continue;
    // Plain sentences name no types.
    if (entry.kind === "sentence" && corpus.count !== undefined) break;
    for (const type of namedTypes(entry)) counts.set(type, (counts.get(type) ?? 0) + 1);
    if (++count === limit || signal?.aborted) break;
  }
  return { count: corpus.count ?? count, labels: distinctNames(counts) };
}

/** Those that get results: any that were asked for, and then the commonest. */
export function reportedTypes({ labels }: Survey, wanted: readonly string[] | null): string[] {
  const asked = labels.filter((label) => wanted?.includes(label));
  return [...new Set([...asked, ...labels])].slice(0, Math.max(MAX_CORPUS_TYPES, asked.length));
}
