import { splitWords, textsOf } from "../text/words.ts";
import type { Line } from "./lines.ts";
import { headerReadings, type Columns } from "./table-header.ts";
import { readRows, type Dialect, type Row } from "./table-rows.ts";

export interface Layout {
  dialect: Dialect;
  columns: Columns;
  /** The most cells that a row may have. */
  width: number;
  header: Row | null;
  /** The sampled rows below the title and the header. */
  rows: Row[];
  /** Those of them whose two cells read as versions of one sentence. */
  alike: Row[];
}

// With a space, for tables typed as `"a, b", "c, d"`.
export const DELIMITERS = ["\t", ",", ";", ", ", "; "];
const QUOTE_INSIDE_CELL = /[^\t"]"[^\t"]/;
const MAX_LEADING_COLUMNS = 5;
/** A longer third cell is a comment or a translation, not an error type. */
const MAX_TYPE_WORDS = 3;

/** The reading of a file's first lines that gives the most pairs. Null if no delimiter gives two columns. */
export async function findLayout(sample: Line[]): Promise<Layout | null> {
  const layouts: Layout[] = [];
  for (const delimiter of DELIMITERS) {
    const dialect = { delimiter, quoted: isQuoted(sample, delimiter) };
    const rows: Row[] = [];
    for await (const row of readRows(sample, dialect)) if (!row.fault) rows.push(row);
    layouts.push(...(layoutsUnderHeader(rows, dialect) ?? layoutsWithoutHeader(rows, dialect)));
  }
  const hasHeader = (layout: Layout): number => Number(layout.header !== null);
  const quotesLeft = (layout: Layout): number => layout.rows.filter((row) => row.cells.join().includes('"')).length;
  layouts.sort(
    (a, b) => hasHeader(b) - hasHeader(a) || b.alike.length - a.alike.length || quotesLeft(a) - quotesLeft(b),
  );
  return layouts[0] ?? null;
}

function isQuoted(sample: Line[], delimiter: string): boolean {
  return delimiter !== "\t" || !sample.some((line) => QUOTE_INSIDE_CELL.test(line.text.trim()));
}

export function isMostlyAlike({ alike, rows }: Layout): boolean {
  return alike.length > 0 && alike.length * 2 >= rows.length;
}

/** Whether the lines are surely pairs, might be, or are not. Prose has commas too, so it takes more than those. */
export async function looksLikeTable(sample: Line[]): Promise<boolean | "maybe"> {
  const tabbed = sample.filter((line) => line.text.trim().includes("\t")).length * 2 > sample.length;
  const layout = await findLayout(sample);
  if (!layout || !isMostlyAlike(layout)) return tabbed || layout?.header?.line === sample[0].number ? "maybe" : false;
  if (layout.header || tabbed) return true;
  // The lines above the rows would be dropped as a title.
  if (layout.rows.length * 2 < sample.length) return false;
  const endsSentence = (row: Row): boolean => /[.!?]["'”’]?$/.test(row.cells[layout.columns.clean]);
  return layout.alike.filter(endsSentence).length * 2 > layout.rows.length || "maybe";
}

function layoutsUnderHeader(rows: Row[], dialect: Dialect): Layout[] | null {
  for (const [index, header] of rows.entries()) {
    const readings = headerReadings(header.cells);
    if (readings.length === 0) continue;
    const below = rows.slice(index + 1);
    return readings.map((columns) => withAlike({ dialect, columns, header, width: header.cells.length, rows: below }));
  }
  return null;
}

/** Any two neighbouring columns may be the pair, since an identifier often comes first. */
function layoutsWithoutHeader(all: Row[], dialect: Dialect): Layout[] {
  const start = all.findIndex((row) => row.cells.filter(Boolean).length > 1);
  if (start < 0) return [];
  const rows = all.slice(start);
  const widths = rows.map((row) => row.cells.length).sort((a, b) => a - b);
  const usualWidth = widths[Math.floor(widths.length / 2)];
  // An extra comma is a sentence's own, but an extra tab is another column.
  const width = dialect.delimiter === "\t" ? Math.max(...widths) : usualWidth;
  return Array.from({ length: Math.min(usualWidth - 1, MAX_LEADING_COLUMNS) }, (_, clean) => {
    const hasTypes = rows.every((row) => (row.cells[clean + 2] ?? "").split(" ").length <= MAX_TYPE_WORDS);
    const columns = { clean, noisy: clean + 1, type: hasTypes ? clean + 2 : undefined };
    return withAlike({ dialect, columns, header: null, width, rows });
  });
}

function withAlike(layout: Omit<Layout, "alike">): Layout {
  const { columns, width, rows } = layout;
  const alike = rows.filter(
    ({ cells }) => cells.length <= width && areAlike(cells[columns.clean], cells[columns.noisy]),
  );
  return { ...layout, alike };
}

/** At least half of the longer one's words are in the other. */
function areAlike(first = "", second = ""): boolean {
  const [a, b] = [first, second].map((text) => new Set(textsOf(splitWords(text.toLowerCase())).filter(hasLetter)));
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared > 0 && shared * 2 >= Math.max(a.size, b.size);
}

function hasLetter(word: string): boolean {
  return /\p{L}/u.test(word);
}
