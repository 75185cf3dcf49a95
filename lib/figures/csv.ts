import Papa from "papaparse";
import type { Figure } from "./figure.ts";
import { figureTable } from "./values.ts";

/** Text that a spreadsheet would run as a formula gets an apostrophe. The byte order mark makes Excel read UTF-8. */
export function figureCsv(figure: Figure): string {
  const rows = figureTable(figure).map((row) =>
    row.map((value) => (typeof value === "number" ? Number(value.toFixed(6)) : value)),
  );
  rows[0].push("about");
  rows.slice(1).forEach((row, index) => row.push(index === 0 ? [figure.title, ...figure.context].join(" | ") : null));
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
