import { UserError } from "../errors.ts";
import type { CorpusEntry, ReadOptions, SkippedEntry } from "./entry.ts";
import { detectFormat, FORMATS } from "./formats.ts";
import { isBlank, readLines, type Bytes, type Line } from "./lines.ts";

/** How many lines tell a file's format and a table's layout. */
const SAMPLE_LINES = 100;

/** Streams a corpus in any of our formats. Throws a UserError if it is not UTF-8 text, or has nothing usable. */
export async function* readCorpus(bytes: Bytes, options: ReadOptions): AsyncGenerator<CorpusEntry> {
  const { name } = options;
  const lines = readLines(bytes, name);
  try {
    const sample = await takeSample(lines);
    if (sample.length === 0) throw new UserError(`${name} is empty.`);
    const format = options.format ? FORMATS[options.format] : await detectFormat(name, sample);

    let usable = false;
    let firstSkipped: SkippedEntry | undefined;
    for await (const entry of format.read(chain(sample, lines), options, sample)) {
      if (entry.kind === "skipped") firstSkipped ??= entry;
      else usable = true;
      yield entry;
    }
    if (!usable) {
      const cause = firstSkipped ? ` Line ${firstSkipped.line}: ${firstSkipped.reason}.` : "";
      throw new UserError(`${name} has no usable sentence.${cause}`);
    }
  } finally {
    // Closes the file when the caller stops within the sample.
    await lines.return(undefined);
  }
}

/** A file's first lines that are not blank. */
export async function sampleOf(bytes: Bytes, name: string): Promise<Line[]> {
  const lines = readLines(bytes, name);
  return takeSample(lines).finally(() => lines.return(undefined));
}

async function takeSample(lines: AsyncIterator<Line>): Promise<Line[]> {
  const sample: Line[] = [];
  while (sample.length < SAMPLE_LINES) {
    const next = await lines.next();
    if (next.done) break;
    if (!isBlank(next.value)) sample.push(next.value);
  }
  return sample;
}

async function* chain(first: Line[], rest: AsyncIterable<Line>): AsyncGenerator<Line> {
  yield* first;
  yield* rest;
}
