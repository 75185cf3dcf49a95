import type { Stretch } from "../../corpus/public.ts";
import { reasonAt, type Verdict } from "./verdict.ts";

/** Fewer unrelated pairs than this, one after another, can be chance in a mined corpus. */
const LEAST_PAIRS = 8;
/** Within a slip a few pairs fit by luck, or are of sentences much alike. */
const MOST_BETWEEN = 2;

/** The stretches of lines in which a corpus seems to have slipped out of alignment. */
export function findSlips(rows: readonly (Verdict & { line: number })[], threshold: number): Stretch[] {
  const runs: { first: number; last: number; unrelated: number }[] = [];
  rows.forEach((row, place) => {
    const reason = reasonAt(row, threshold);
    const run = runs.at(-1);
    if (run && reason && place - run.last <= MOST_BETWEEN + 1) {
      Object.assign(run, { last: place, unrelated: run.unrelated + Number(reason === "unrelated") });
    } else if (reason === "unrelated") runs.push({ first: place, last: place, unrelated: 1 });
  });
  return runs.flatMap(({ first, last, unrelated }): Stretch[] => {
    while (rows[last].cause !== "unrelated") last--;
    const isSlip = unrelated >= LEAST_PAIRS && 3 * unrelated >= 2 * (last - first + 1);
    return isSlip ? [[rows[first].line, rows[last].line]] : [];
  });
}
