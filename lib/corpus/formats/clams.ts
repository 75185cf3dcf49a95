import { hasWords } from "../../text/words.ts";
import { type CorpusEntry, skipped } from "../entry.ts";
import { areAlike, cellOf, isMark, mostly, textColumns } from "../table/cells.ts";
import { isFilled } from "../table/rows.ts";
import { rowFault, type Table } from "../table/table.ts";

interface ClamsColumns {
  mark: number;
  sentence: number;
}

/** Finds sentences marked True, each followed by its versions marked False, as in CLAMS (Mueller et al. 2020). */
export function clamsColumns({ sample, width }: Table): ClamsColumns | null {
  const mark = [...Array(width).keys()].find((column) => mostly(sample, column, isMark));
  if (mark === undefined) return null;
  const falses = sample.flatMap((row, index) => (index > 0 && /^false$/i.test(cellOf(row, mark)) ? [index] : []));
  function isVersioned(column: number): boolean {
    const alike = falses.filter((index) => areAlike(cellOf(sample[index - 1], column), cellOf(sample[index], column)));
    return 2 * alike.length > falses.length;
  }
  const [sentence, rival] = textColumns(sample, width, 1).filter((column) => column !== mark && isVersioned(column));
  return sentence === undefined || rival !== undefined ? null : { mark, sentence };
}

export async function* readClams(table: Table, columns: ClamsColumns): AsyncGenerator<CorpusEntry> {
  let clean: { line: number; text: string; used: boolean } | null = null;
  const unused = (): CorpusEntry[] => (clean && !clean.used ? [skipped(clean.line, "no False sentence after it")] : []);
  for await (const row of table.rows()) {
    if (!isFilled(row)) continue;
    const [line, mark, text] = [row.line, cellOf(row, columns.mark).toLowerCase(), cellOf(row, columns.sentence)];
    const isWhole = isMark(mark) && hasWords(text);
    const fault = rowFault(row, table, table.width) ?? (isWhole ? undefined : "not True or False and a sentence");
    if (!fault && mark === "false" && clean) {
      clean.used = true;
      yield { kind: "pair", line, clean: clean.text, noisy: text, type: "agreement" };
      continue;
    }
    yield* unused();
    clean = !fault && mark === "true" ? { line, text, used: false } : null;
    if (!clean) yield skipped(line, fault ?? "no True sentence before it");
  }
  yield* unused();
}
