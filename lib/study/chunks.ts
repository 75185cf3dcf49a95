import type { SkippedEntry } from "../corpus/entry.ts";
import type { OpenedCorpus } from "../corpus/read.ts";
import type { NumberedEntry, ReferencedEntry } from "../probes/examples.ts";
import type { StudySettings } from "./study-file.ts";

export interface StudyCorpus extends Partial<Pick<OpenedCorpus, "reading" | "languages" | "readWith">> {
  name: string;
  sha256: string;
  /** The entries that are not skipped. Left out, they are counted first. */
  count?: number;
  /** The file that gave every usable entry its `reference`, if one did. */
  reference?: StudySettings["reference"];
  /** Reads from the start at every call. */
  entries(): AsyncIterable<ReferencedEntry>;
}

const CHUNK_ENTRIES = 32;

type Selection = Pick<StudySettings, "limit" | "shard">;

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
    const owned = owns(selection, Math.floor(ordinal / CHUNK_ENTRIES));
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
