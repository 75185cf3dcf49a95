import Papa from "papaparse";

/** The header, then the rows. An absent value is an empty cell. */
export type Table = (string | number | undefined)[][];

/** As a figure's CSV: text that a spreadsheet would run as a formula gets an apostrophe, and Excel reads it as UTF-8. */
export function tableCsv(table: Table): string {
  return `\uFEFF${Papa.unparse(table, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
