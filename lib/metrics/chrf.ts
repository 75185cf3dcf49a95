import { mean, tabulate } from "../base/arrays.ts";
import { ngramCount, sharedNgrams, splitAtSpaces } from "./ngrams.ts";

const ORDERS = 6;
/** Recall counts this many times as much as precision. */
const BETA = 2;

/** For each order: the character n-grams of the hypothesis, of the reference, and of both. */
export const CHRF_COUNTS = 3 * ORDERS;

export function chrfCounts(hypothesis: string, reference: string): number[] {
  const [offered, wanted] = [hypothesis, reference].map((text) => [...splitAtSpaces(text).join("")]);
  return sharedNgrams(offered, wanted, ORDERS).flatMap((shared, order) => {
    const inReference = ngramCount(wanted.length, order + 1);
    // An order that the reference is too short for is not held against the hypothesis.
    return [inReference > 0 ? ngramCount(offered.length, order + 1) : 0, inReference, shared];
  });
}

/** chrF (Popović 2015), from 0 to 100, over the orders that both sides have. */
export function chrfOf(counts: readonly number[]): number {
  const orders = tabulate(ORDERS, (order) => counts.slice(3 * order, 3 * order + 3)).filter(([offered]) => offered > 0);
  if (orders.every(([, , shared]) => shared === 0)) return 0;
  const precision = mean(orders.map(([offered, , shared]) => shared / offered));
  const recall = mean(orders.map(([, wanted, shared]) => shared / wanted));
  return (100 * (1 + BETA ** 2) * precision * recall) / (BETA ** 2 * precision + recall);
}

export function sentenceChrf(hypothesis: string, reference: string): number {
  return chrfOf(chrfCounts(hypothesis, reference));
}
