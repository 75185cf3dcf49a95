// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- the package brings no types
/// <reference path="./jstat.d.ts" />
import jStat from "jstat";

/** Spearman's. Null if either list holds one value only. */
export function rankCorrelation(a: readonly number[], b: readonly number[]): number | null {
  if (a.length < 2) return null;
  const correlation = jStat.spearmancoeff(a, b);
  return Number.isFinite(correlation) ? correlation : null;
}
