/** Where a probe's value starts to flag a word, and how far that lies above the median of the word's correct uses. */
export type Threshold = [at: number, aboveMedian: number];

/** The median correct use scores sigmoid(-4), or 0.02, however weak the probe is. */
const MEDIAN_LOGIT = 4;

/** From 0 to 1, and over 0.5 just where the value is over the threshold. */
export function thresholdScore([at, aboveMedian]: Threshold, value: number): number {
  return 1 / (1 + Math.exp((MEDIAN_LOGIT * (at - value)) / aboveMedian));
}

/** The chance that a threshold flags more than its share of the correct uses, on text like the held-out text. */
export const RISK = 0.1;

/** How many held-out uses a threshold needs. */
export function fewestUses(share: number): number {
  return Math.ceil(Math.log(RISK) / Math.log(1 - share));
}

/** The highest rank among `uses` values at which a threshold keeps to its share, or 0 if even the first does not. */
export function safeRank(uses: number, share: number): number {
  // The value of rank k lets more than `share` through just if fewer than k uses fell in the top `share`: a binomial tail.
  let logChance = uses * Math.log(1 - share);
  let rank = 0;
  for (let tail = Math.exp(logChance); tail <= RISK; tail += Math.exp(logChance)) {
    logChance += Math.log(((uses - rank) / (rank + 1)) * (share / (1 - share)));
    rank++;
  }
  return rank;
}

/** From a probe's values on held-out correct uses. Null if they are too few, or too alike, to set one. */
export function thresholdOf(values: readonly number[], share: number): Threshold | null {
  const rank = safeRank(values.length, share);
  if (rank === 0) return null;
  const descending = values.toSorted((a, b) => b - a);
  const aboveMedian = descending[rank - 1] - descending[values.length >> 1];
  // A little higher, so that another back end's rounding cannot flag the uses that lie just on it.
  return aboveMedian > 0 ? [descending[rank - 1] + aboveMedian / 1000, aboveMedian] : null;
}
