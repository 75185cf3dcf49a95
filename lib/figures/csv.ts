import Papa from "papaparse";
import type { Figure } from "./figure.ts";
import { figureTable } from "./values.ts";

/** Text that a spreadsheet would run as a formula gets an apostrophe. The byte order mark makes Excel read UTF-8. */
export function figureCsv(figure: Figure): string {
  const rows = figureTable(figure).map((row) =>
    row.map((value) => (typeof value === "number" ? Number(value.toFixed(6)) : value)),
  );
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
