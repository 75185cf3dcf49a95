// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- the package brings no types
/// <reference path="./jstat.d.ts" />
import jStat from "jstat";

// A study asks thousands of times for a few values, each of which is a search.
const known = new Map<number, number>();

/** The half-width of a 95% interval, in standard errors. */
export function studentT(degrees: number): number {
  if (!known.has(degrees)) known.set(degrees, jStat.studentt.inv(0.975, degrees));
  return known.get(degrees)!;
}
