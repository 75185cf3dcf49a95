import { plain } from "../../text/spelling.ts";
import type { SurveyRow } from "./survey.ts";
import { type Reason, reasonAt } from "./verdict.ts";

export interface SurveyQuery {
  by: "line" | "score";
  descending: boolean;
  show: "all" | "kept" | "dropped" | Reason;
  /** Text that any cell holds, whatever its case and accents, or a line's number. */
  search: string;
}

/** A pair with no score ranks as the worst. */
export function sortRows(
  rows: readonly SurveyRow[],
  { by, descending }: Pick<SurveyQuery, "by" | "descending">,
): SurveyRow[] {
  const valueOf = (row: SurveyRow): number => (by === "line" ? row.line : (row.score ?? 2));
  return rows.toSorted((a, b) => (descending ? -1 : 1) * (valueOf(a) - valueOf(b)));
}

/** What a typed character also finds. To widen the pattern is far quicker than to strip every row of its accents. */
const SPELLINGS: Record<string, string> = {
  ...{ a: "[aàâä]", c: "[cç]", e: "[eéèêë]", i: "[iîï]", o: "[oôö]", u: "[uùûü]" },
  ...{ oe: "(?:[oôö][eéèêë]|œ)", "'": "['’]" },
};

export function searchRows(rows: SurveyRow[], search: string): SurveyRow[] {
  const wanted = plain(search.trim());
  if (!wanted) return rows;
  const escaped = wanted.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const pattern = new RegExp(
    escaped.replace(/oe|[aceiou']/g, (typed) => SPELLINGS[typed]),
    "i",
  );
  return rows.filter(
    ({ line, source, target, cells = [source, target] }) =>
      cells.some((cell) => pattern.test(cell)) || String(line) === wanted,
  );
}

export function rowsOfKind(rows: SurveyRow[], show: SurveyQuery["show"], threshold: number): SurveyRow[] {
  if (show === "all") return rows;
  return rows.filter((row) => {
    const reason = reasonAt(row, threshold);
    return show === "dropped" ? reason !== null : (reason ?? "kept") === show;
  });
}
