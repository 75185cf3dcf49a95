import { UserError } from "../errors.ts";
import { ERROR_NAMES, PROBE_TYPES } from "../noise/error-types.ts";
import { hasWords } from "../text/words.ts";
import { skipped, type CorpusEntry, type ReadOptions } from "./entry.ts";
import type { Line } from "./lines.ts";
import { headerColumns, mayBeParallel } from "./table-header.ts";
import { findLayout, isMostlyAlike, type Layout } from "./table-layout.ts";
import { readRows, type Row } from "./table-rows.ts";
import { findSentenceColumn, readSentenceColumn } from "./table-sentences.ts";

const NAME_THE_COLUMNS = 'Give it a header that names the columns "clean" and "noisy"';

/** Clean and noisy sentences in two columns of a TSV or CSV file, or clean ones alone in one. */
export async function* readTable(
  lines: AsyncIterable<Line>,
  options: ReadOptions,
  sample: Line[],
): AsyncGenerator<CorpusEntry> {
  const found = await findLayout(sample);
  const column = found?.header || (found && isMostlyAlike(found)) ? null : await findSentenceColumn(sample);
  if (column) return yield* readSentenceColumn(lines, column);

  const layout = requireLayout(found, options);
  const titleEnd = (layout.header ?? layout.rows[0]).line;
  for await (const row of readRows(lines, layout.dialect)) {
    if (row.fault) yield skipped(row.line, row.fault);
    // Joined files repeat their header.
    else if (row.line >= titleEnd && !headerColumns(row.cells)) yield pairOf(row, layout);
  }
}

function requireLayout(layout: Layout | null, { name, format }: ReadOptions): Layout {
  if (layout?.header) {
    const { header, columns, rows } = layout;
    if (rows.length === 0 || isMostlyAlike(layout) || !mayBeParallel(header.cells, columns)) return layout;
    const [clean, noisy] = [columns.clean, columns.noisy].map((column) => header.cells[column]);
    throw new UserError(
      `In ${name}, "${clean}" reads as a translation of "${noisy}", not as a correction. ${NAME_THE_COLUMNS}.`,
    );
  }
  // An extension alone does not make the two halves of a sentence with a comma into a pair.
  if (!layout || !(isMostlyAlike(layout) || (format === "table" && layout.width === 2))) {
    throw new UserError(
      `${name} has no two columns of clean and noisy sentences. ${NAME_THE_COLUMNS}, ` +
        "or pass --format text if it holds one sentence a line.",
    );
  }
  // An unknown header may mean the other column order.
  const [first] = layout.rows;
  const isHeading = first.cells.every((cell) => !/[.!?]$/.test(cell) && cell.split(" ").length <= 3);
  if (isHeading && isMostlyAlike(layout) && !layout.alike.includes(first)) {
    throw new UserError(`${name}, line ${first.line}: unknown columns ${first.cells.join(", ")}. ${NAME_THE_COLUMNS}.`);
  }
  return layout;
}

function pairOf({ line, cells }: Row, { columns, width }: Layout): CorpusEntry {
  if (cells.length > width)
    return skipped(line, `${cells.length} cells, not ${width} (a sentence with a delimiter in it needs quotes)`);
  const clean = cells[columns.clean] ?? "";
  const noisy = cells[columns.noisy] ?? "";
  if (!hasWords(clean)) return skipped(line, "no clean sentence");
  if (!hasWords(noisy)) return skipped(line, "no noisy sentence");
  const type = columns.type === undefined ? undefined : cells[columns.type];
  return { kind: "pair", line, clean, noisy, ...(type ? { type: typeNamed(type) } : {}) };
}

/** "Noun number" and "nounnum" are one type. A name that is not ours stays as it is. */
function typeNamed(name: string): string {
  const letters = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s._-]/g, "");
  return PROBE_TYPES.find((type) => [type, letters(ERROR_NAMES[type])].includes(letters(name))) ?? name;
}
