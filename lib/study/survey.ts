import type { StudyCorpus } from "../corpus/corpus.ts";
import { labelOf } from "./edit-labels.ts";

/** A table whose type column holds something else could name a type in every row. */
export const MAX_CORPUS_TYPES = 64;
/** Each group that grows takes d × d sums at every state: 59 MB for the default model. */
export const GROWING_TYPES = 6;

/** What a first reading shows. Every shard reads the same, so all make the same choices. */
export interface Survey {
  count: number;
  /** The corpus's own error types that get results, commonest first. */
  types: string[];
  omittedTypes: number;
}

export async function surveyCorpus(corpus: StudyCorpus, limit: number | null, signal?: AbortSignal): Promise<Survey> {
  const counts = new Map<string, number>();
  let count = 0;
  for await (const entry of corpus.entries()) {
    if (entry.kind === "skipped") continue;
    // Plain sentences name no types.
    if (entry.kind === "sentence" && corpus.count !== undefined) break;
    const named = entry.kind === "pair" ? (entry.edits ?? [entry]) : [];
    for (const type of named.map(labelOf)) if (type) counts.set(type, (counts.get(type) ?? 0) + 1);
    if (++count === limit || signal?.aborted) break;
  }
  const types = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  return {
    count: corpus.count ?? count,
    types: types.slice(0, MAX_CORPUS_TYPES),
    omittedTypes: Math.max(0, types.length - MAX_CORPUS_TYPES),
  };
}
