import { UserError } from "../errors.ts";
import { counted } from "../format.ts";
import type { SentenceEntry } from "./entry.ts";
import { DEFAULT_LANGUAGE, type Language } from "../text/languages.ts";
import { isBlank, readLines, type Bytes, type Line } from "./lines.ts";
import { readPairTable } from "./pair-table.ts";

/** A file that can be read any number of times: Node's `findSource`, or `{ name, bytes: () => file.stream() }`. */
export interface PairFile {
  name: string;
  bytes(): Bytes;
}

/** A sentence and its translation. */
export interface ParallelPair {
  /** From 1. */
  line: number;
  source: string;
  target: string;
  /** A treebank's tags and tree for the source. */
  gold?: Pick<SentenceEntry, "tags" | "heads">;
  /** Why it cannot be used: a phrase to follow "line 12: ". It is still given, so that it keeps its place. */
  fault?: string;
}

export interface ParallelCorpus {
  name: string;
  /** Those with a fault included. */
  count: number;
  /** Reads from the start at every call. */
  pairs(): AsyncGenerator<ParallelPair>;
}

/** Opens a table of pairs, or two files that match line for line. It reads all once, so a bad file fails here. */
export async function openPairs(
  first: PairFile,
  second?: PairFile,
  sourceLanguage: Language = DEFAULT_LANGUAGE,
): Promise<ParallelCorpus> {
  const name = second ? `${first.name} and ${second.name}` : first.name;
  async function* pairs(): AsyncGenerator<ParallelPair> {
    for await (const pair of second ? readSideBySide(first, second) : readPairTable(first, sourceLanguage)) {
      const fault = pair.fault ?? emptySide(pair);
      yield { line: pair.line, source: pair.source.trim(), target: pair.target.trim(), ...(fault && { fault }) };
    }
  }
  let [count, usable] = [0, false];
  let firstFault = "";
  for await (const { line, fault } of pairs()) {
    count++;
    if (fault) firstFault ||= ` Line ${line}: ${fault}.`;
    else usable = true;
  }
  if (!usable) throw new UserError(`There is no usable pair in ${name}.${firstFault}`);
  return { name, count, pairs };
}

function emptySide({ line, source, target }: ParallelPair): string | undefined {
  const [noSource, noTarget] = [source, target].map((text) => isBlank({ number: line, text }));
  if (noSource && noTarget) return "both sides are empty";
  return noSource || noTarget ? `the ${noSource ? "source" : "target"} is empty` : undefined;
}

async function* readSideBySide(...files: PairFile[]): AsyncGenerator<ParallelPair> {
  const readers = files.map((file) => readLines(file.bytes(), file.name));
  const counts = [0, 0];
  try {
    for (;;) {
      const lines: (Line | undefined)[] = [];
      for (const [side, reader] of readers.entries()) {
        const next = await reader.next();
        lines.push(next.done ? undefined : next.value);
        if (!next.done) counts[side]++;
      }
      const [source, target] = lines;
      if (!source && !target) break;
      if (source && target) {
        yield { line: source.number, source: source.text, target: target.text, fault: source.fault ?? target.fault };
      }
    }
  } finally {
    await Promise.all(readers.map((reader) => reader.return(undefined)));
  }
  if (counts[0] !== counts[1]) {
    const lengths = files.map(({ name }, side) => `${name} has ${counted(counts[side], "line")}`);
    throw new UserError(`${lengths.join(", but ")}. They must match line for line, blank lines included.`);
  }
}
