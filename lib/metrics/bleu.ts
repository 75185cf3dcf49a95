import { mean, tabulate } from "../base/arrays.ts";
import { ngramCount, sharedNgrams } from "./ngrams.ts";
import { tokenize13a } from "./tokenize-13a.ts";

const ORDERS = 4;

/** The reference's length, then by order the hypothesis's n-grams, then by order those that match. */
export const BLEU_COUNTS = 1 + 2 * ORDERS;

export function bleuCounts(hypothesis: string, reference: string): number[] {
  const [offered, wanted] = [tokenize13a(hypothesis), tokenize13a(reference)];
  const totals = tabulate(ORDERS, (order) => ngramCount(offered.length, order + 1));
  return [wanted.length, ...totals, ...sharedNgrams(offered, wanted, ORDERS)];
}

/**
 * BLEU (Papineni et al. 2002), from 0 to 100. With `effectiveOrder`, as for one sentence, a hypothesis of under four
 * tokens is judged on the orders that it has; without, it scores 0.
 */
export function bleuOf([referenceLength, ...counts]: readonly number[], effectiveOrder: boolean): number {
  const totals = counts.slice(0, ORDERS).filter((total) => total > 0);
  const matches = counts.slice(ORDERS);
  if (matches[0] === 0 || (totals.length < ORDERS && !effectiveOrder)) return 0;

  // The k-th order with no match gets 1 / 2^k of one (Chen and Cherry 2014, method 3).
  let unmatchedOrders = 0;
  const precisions = totals.map((total, order) => (matches[order] || 2 ** -++unmatchedOrders) / total);
  const logBrevityPenalty = Math.min(1 - referenceLength / totals[0], 0);
  return 100 * Math.exp(logBrevityPenalty + mean(precisions.map(Math.log)));
}

export function sentenceBleu(hypothesis: string, reference: string): number {
  return bleuOf(bleuCounts(hypothesis, reference), true);
}
