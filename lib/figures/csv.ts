import type { Figure } from "./figure.ts";
import { tableCsv } from "./table-csv.ts";
import { figureTable } from "./values.ts";

export function figureCsv(figure: Figure): string {
  const rows = figureTable(figure).map((row) =>
    row.map((value) => (typeof value === "number" ? Number(value.toFixed(6)) : value)),
  );
  rows[0].push("about");
  rows.slice(1).forEach((row, index) => row.push(index === 0 ? [figure.title, ...figure.context].join(" | ") : null));
  return tableCsv(rows);
}
