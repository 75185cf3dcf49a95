import { hasWords } from "../text/words.ts";
import { type CorpusEntry, skipped } from "./entry.ts";
import type { Line } from "./lines.ts";
import { sentenceColumn } from "./table-header.ts";
import { DELIMITERS } from "./table-layout.ts";
import { type Dialect, readRows, type Row } from "./table-rows.ts";

/** A table that holds clean sentences and no pairs. */
export interface SentenceColumn {
  dialect: Dialect;
  header: Row;
  index: number;
}

export async function findSentenceColumn(sample: Line[]): Promise<SentenceColumn | null> {
  for (const delimiter of DELIMITERS) {
    const dialect = { delimiter, quoted: true };
    for await (const header of readRows(sample, dialect)) {
      const index = sentenceColumn(header.cells);
      if (index >= 0) return { dialect, header, index };
    }
  }
  return null;
}

export async function* readSentenceColumn(
  lines: AsyncIterable<Line>,
  { dialect, header, index }: SentenceColumn,
): AsyncGenerator<CorpusEntry> {
  const width = header.cells.length;
  for await (const { line, cells, fault } of readRows(lines, dialect)) {
    if (line <= header.line) continue;
    if (fault) yield skipped(line, fault);
    else if (cells.length > width) yield skipped(line, `${cells.length} cells, not ${width}`);
    else if (hasWords(cells[index] ?? "")) yield { kind: "sentence", line, text: cells[index] };
    else yield skipped(line, "no sentence");
  }
}
