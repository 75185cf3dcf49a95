import { sum } from "../../../base/arrays.ts";
import type { Study } from "../../study-file.ts";

/** The explorer holds every row in a tab's memory. */
export const MOST_ROWS = 100_000;

export const TOO_MANY_ROWS = `This study has over ${MOST_ROWS.toLocaleString("en")} error words, which is more than the explorer holds.`;

/** Each error word is in one of our groups. */
export function wordsOf({ results }: Pick<Study, "results">): number {
  return sum(Object.values(results).map(({ origin, n }) => (origin === "errata" ? n : 0)));
}
