/** Where a probe's value starts to flag a word, and how far that lies above the median of the word's correct uses. */
export type Threshold = [at: number, aboveMedian: number];

/** The median correct use scores sigmoid(-4), or 0.02, however weak the probe is. */
const MEDIAN_LOGIT = 4;

/** From 0 to 1, and over 0.5 just where the value is over the threshold. */
export function thresholdScore([at, aboveMedian]: Threshold, value: number): number {
  return 1 / (1 + Math.exp((MEDIAN_LOGIT * (at - value)) / aboveMedian));
}
