import type { Line } from "../lines/lines.ts";

const QUOTED = /^"[^"]*(""[^"]*)*"$/;
const OPENS = /^"[^"]*(""[^"]*)*$/;
const CLOSES = /^[^"]*(""[^"]*)*"$/;
/** Fewer cells than this may be in quotation marks for a reason of their own. */
const ENOUGH_CELLS = 4;

/**
 * Whether a spreadsheet or a CSV writer put the quotation marks into a TSV file. Most TSV corpora have no quoting, and
 * their marks are their sentences' own, so it takes the whole file to show otherwise: every mark is where a writer puts
 * one, and something proves that a writer did.
 */
export async function hasWritersQuotes(lines: AsyncIterable<Line>, width: number): Promise<boolean> {
  const count = { quoted: 0, bare: 0, escaped: 0, quotedComma: 0, bareComma: 0, broken: 0 };
  /** While a cell is open, its column. */
  let open: number | null = null;
  for await (const { text, fault } of lines) {
    if (fault) continue;
    const cells = text.split("\t").map((cell) => cell.trim());
    const filled = cells.findLastIndex(Boolean) + 1;
    let opened = false;
    for (const [column, cell] of cells.entries()) {
      if (open !== null) {
        if (CLOSES.test(cell)) {
          // Whole cells, of which one opens a quotation and another ends it, are not one cell with a break in it.
          const isBroken = opened ? filled > width : width > 1 && open + filled - column <= width;
          if (!isBroken) return false;
          count.broken++;
          open = null;
        } else if (cell.replaceAll('""', "").includes('"') || column < filled - 1) return false;
      } else if (QUOTED.test(cell)) {
        count.quoted++;
        if (cell.slice(1, -1).includes('"')) count.escaped++;
        if (cell.includes(",")) count.quotedComma++;
      } else if (OPENS.test(cell)) [open, opened] = [column, true];
      else if (cell.includes('"')) return false;
      else if (/\p{L}/u.test(cell)) {
        count.bare++;
        if (cell.includes(",")) count.bareComma++;
      }
    }
    if (open !== null && opened && open < filled - 1) return false;
  }
  const { quoted, bare, escaped, quotedComma, bareComma, broken } = count;
  // Excel also quotes every cell that has a comma.
  const likeExcel = quoted >= ENOUGH_CELLS && quotedComma === quoted && bareComma === 0;
  return open === null && (escaped > 0 || broken > 0 || (quoted > 0 && bare === 0) || likeExcel);
}
