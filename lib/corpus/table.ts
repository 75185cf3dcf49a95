import { UserError } from "../errors.ts";
import { ERROR_NAMES, ERROR_TYPES } from "../noise/error-types.ts";
import { hasWords } from "../text/words.ts";
import { skipped, type CorpusEntry, type ReadOptions } from "./entry.ts";
import type { Line } from "./lines.ts";
import { headerColumns } from "./table-header.ts";
import { findLayout, isMostlyAlike, type Layout } from "./table-layout.ts";
import { readRows, type Row } from "./table-rows.ts";

const NAME_THE_COLUMNS = 'Give it a header that names the columns "clean" and "noisy"';

/** Clean and noisy sentences in two columns of a TSV or CSV file. */
export async function* readTable(
  lines: AsyncIterable<Line>,
  options: ReadOptions,
  sample: Line[],
): AsyncGenerator<CorpusEntry> {
  const layout = await requireLayout(sample, options);
  const titleEnd = (layout.header ?? layout.rows[0]).line;
  for await (const row of readRows(lines, layout.dialect)) {
    if (row.fault) yield skipped(row.line, row.fault);
    // Joined files repeat their header.
    else if (row.line >= titleEnd && !headerColumns(row.cells)) yield pairOf(row, layout);
  }
}

async function requireLayout(sample: Line[], { name, format }: ReadOptions): Promise<Layout> {
  const layout = await findLayout(sample);
  if (layout?.header) return layout;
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
  return ERROR_TYPES.find((type) => [type, letters(ERROR_NAMES[type])].includes(letters(name))) ?? name;
}
