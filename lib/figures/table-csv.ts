import Papa from "papaparse";

/** Text that a spreadsheet would run. */
export const FORMULA = /^[=+\-@\t\r]/;

/** The header, then the rows. An absent value is an empty cell. */
export type Table = (string | number | null | undefined)[][];

/** A formula gets an apostrophe. The byte order mark makes Excel read UTF-8. */
export function tableCsv(table: Table): string {
  return `\uFEFF${Papa.unparse(table, { escapeFormulae: FORMULA })}\r\n`;
}
