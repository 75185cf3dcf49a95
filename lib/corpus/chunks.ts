import type { StudyCorpus } from "./corpus.ts";
import type { SkippedEntry, UsableEntry } from "./entry.ts";

const CHUNK_ENTRIES = 32;

export interface NumberedEntry {
  entry: UsableEntry;
  /** Among the usable entries, from 1. Draws are seeded by it, so blank lines and titles change none. */
  ordinal: number;
}

interface Selection {
  limit: number | null;
  shard: { index: number; count: number } | null;
}

/** From 0, for an entry's `ordinal`. */
export function chunkOf(ordinal: number): number {
  return Math.floor((ordinal - 1) / CHUNK_ENTRIES);
}

function owns({ shard }: Selection, chunk: number): boolean {
  return !shard || chunk % shard.count === shard.index - 1;
}

/** How many of a corpus's usable entries a study takes. */
export function shareOf(count: number, selection: Selection): number {
  const taken = Math.min(count, selection.limit ?? Infinity);
  let share = 0;
  for (let chunk = 0; chunk * CHUNK_ENTRIES < taken; chunk++) {
    if (owns(selection, chunk)) share += Math.min(CHUNK_ENTRIES, taken - chunk * CHUNK_ENTRIES);
  }
  return share;
}

/** Runs of consecutive entries. A shard takes whole chunks, so its batches are those of a single run. */
export async function* chunksOf(
  corpus: StudyCorpus,
  selection: Selection,
  onSkipped: (entry: SkippedEntry) => void,
): AsyncGenerator<NumberedEntry[]> {
  const chunk: NumberedEntry[] = [];
  let ordinal = 0;
  for await (const entry of corpus.entries()) {
    const owned = owns(selection, chunkOf(ordinal + 1));
    if (entry.kind === "skipped") {
      if (owned) onSkipped(entry);
      continue;
    }
    ordinal++;
    if (owned) chunk.push({ entry, ordinal });
    if (ordinal === selection.limit) break;
    if (chunk.length === CHUNK_ENTRIES) yield chunk.splice(0);
  }
  if (chunk.length > 0) yield chunk;
}
