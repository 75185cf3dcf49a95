import { hasWords } from "../../text/words.ts";
import { type CorpusEntry, skipped } from "../entry.ts";
import { areUnrelated, cellOf } from "./cells.ts";
import { isFilled, type Row } from "./rows.ts";
import { MAX_TYPE_WORDS } from "./study-columns.ts";
import { type Columns, rowFault, type Table } from "./table.ts";

const BLIMP_SET = "UID";

/** Clean and noisy sentences in two columns of a table, or clean ones alone in one. */
export async function* readStudyTable(
  table: Table,
  columns: Columns,
  types: readonly string[] = [],
): AsyncGenerator<CorpusEntry> {
  const set = table.header?.indexOf(BLIMP_SET) ?? -1;
  // Another table may give every row a UID of its own.
  const isBlimp = set >= 0 && table.header!.includes("sentence_good");
  for await (const row of table.rows()) {
    if (!isFilled(row)) continue;
    const entry = entryOf(
      row,
      table,
      set >= 0 && types.includes(cellOf(row, set)) ? { ...columns, type: set } : columns,
    );
    yield isBlimp && entry.kind === "pair" && cellOf(row, set) ? { ...entry, set: cellOf(row, set) } : entry;
  }
}

function entryOf(row: Row, table: Table, columns: Columns): CorpusEntry {
  const { line } = row;
  const cell = (column?: number): string => (column === undefined ? "" : cellOf(row, column));
  const [text, clean, noisy] = [cell(columns.sentence), cell(columns.clean), cell(columns.noisy)];
  const [type, control] = [cell(columns.type), cell(columns.control)];
  // Without a header, a few rows may add a type.
  const addsType = !table.header && columns.type === table.width && type.split(" ").length <= MAX_TYPE_WORDS;
  const fault = rowFault(row, table, table.width + Number(addsType));
  if (fault) return skipped(line, fault);
  if (columns.sentence !== undefined)
    return hasWords(text) ? { kind: "sentence", line, text } : skipped(line, "no sentence");
  if (!hasWords(clean)) return skipped(line, "no clean sentence");
  if (!hasWords(noisy)) return skipped(line, "no noisy sentence");
  if (areUnrelated(clean, noisy)) return skipped(line, "the two sentences share no word");
  return { kind: "pair", line, clean, noisy, ...(type && { type }), ...(control && { control }) };
}
