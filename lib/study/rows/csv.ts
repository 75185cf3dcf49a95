import Papa from "papaparse";
import { FORMULA } from "../../figures/table-csv.ts";
import type { TableColumn, Value } from "./tables.ts";

/** With no byte order mark, which R and Python's csv would take for part of the first name. */
export function csvHeader(columns: readonly TableColumn[]): string {
  return `${columns.map(({ name }) => name).join()}\r\n`;
}

export function csvRecords(records: Value[][]): string {
  return `${Papa.unparse(records, { escapeFormulae: FORMULA })}\r\n`;
}
