import { UserError } from "../base/errors.ts";
import { MAX_RECORD_LENGTH, readLines } from "./lines/lines.ts";
import type { PairFile, ParallelPair } from "./pairs.ts";

/** Reads JSON lines and skips blank ones. `place` is as in "a.jsonl, line 3". */
export async function* readRecords(file: PairFile): AsyncGenerator<{ record: unknown; place: string }> {
  for await (const { number, text, fault } of readLines(file.bytes(), file.name, MAX_RECORD_LENGTH)) {
    const place = `${file.name}, line ${number}`;
    if (fault) throw new UserError(`${place}: ${fault}.`);
    if (text.trim() === "") continue;
    let record: unknown;
    try {
      record = JSON.parse(text);
    } catch (cause) {
      throw new UserError(`${place} is not JSON, or is cut short. Give one JSON object a line.`, { cause });
    }
    yield { record, place };
  }
}

type Texts = Pick<ParallelPair, "source" | "target">;

const isSameText = (a: string, b: string): boolean => a.trim().normalize() === b.trim().normalize();

/**
 * Each record of a file that was written for this corpus, with its pair. `checkText` refuses one that is of another.
 * If the corpus `isPart` of a larger one, the file may be of the whole, and the records of other lines are passed over.
 */
export async function* recordsOfPairs<Pair extends ParallelPair>(
  file: PairFile,
  corpus: { name: string; isPart?: boolean; pairs(): AsyncGenerator<Pair> },
): AsyncGenerator<{ record: unknown; place: string; pair: Pair; checkText(texts: Texts): void }> {
  const pairs = corpus.pairs();
  try {
    let next = await pairs.next();
    for await (const { record, place } of readRecords(file)) {
      if (next.done && corpus.isPart) return;
      if (next.done) throw new UserError(`${place} has no pair: ${corpus.name} ends before it.`);
      const pair = next.value;
      if (corpus.isPart && Number((Object(record) as { line?: unknown }).line) < pair.line) continue;
      const checkText = ({ source, target }: Texts): void => {
        if (isSameText(source, pair.source) && isSameText(target, pair.target)) return;
        throw new UserError(
          `${place}: its text is not that of line ${pair.line} of ${corpus.name}. They are misaligned.`,
        );
      };
      yield { record, place, pair, checkText };
      next = await pairs.next();
    }
    if (!next.done) throw new UserError(`${file.name} ends before line ${next.value.line} of ${corpus.name}.`);
  } finally {
    await pairs.return(undefined);
  }
}
