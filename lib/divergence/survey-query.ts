import { plain } from "../text/spelling.ts";
import type { SurveyRow } from "./survey.ts";
import { reasonAt } from "./verdict.ts";

export interface SurveyQuery {
  by: "line" | "score";
  descending: boolean;
  show: "all" | "kept" | "dropped";
  /** Text that either side holds, in any case, or a line's number. */
  search: string;
}

/** By score, a pair that is dropped whatever it scores ranks as the worst. */
export function sortRows(
  rows: readonly SurveyRow[],
  { by, descending }: Pick<SurveyQuery, "by" | "descending">,
): SurveyRow[] {
  const valueOf = (row: SurveyRow): number => (by === "line" ? row.line : reasonAt(row, 1) ? 2 : row.score!);
  return rows.toSorted((a, b) => (descending ? -1 : 1) * (valueOf(a) - valueOf(b)));
}

export function searchRows(rows: SurveyRow[], search: string): SurveyRow[] {
  const wanted = plain(search.trim());
  if (!wanted) return rows;
  const pattern = new RegExp(wanted.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("'", "['’]"), "i");
  return rows.filter(
    ({ line, source, target }) => pattern.test(source) || pattern.test(target) || String(line) === wanted,
  );
}

export function rowsOfKind(rows: SurveyRow[], show: SurveyQuery["show"], threshold: number): SurveyRow[] {
  return show === "all" ? rows : rows.filter((row) => (reasonAt(row, threshold) === null) === (show === "kept"));
}
