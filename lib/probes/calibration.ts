import { dot, row } from "../base/matrix.ts";
import { type Threshold, thresholdScore } from "../maths/threshold.ts";
import { type Encoded, lastToken, wordMean } from "../model/encoding.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";

/**
 * One error type's calibrated probes. Both tables are keyed by a word in `plain` spelling, or by a kind of word for the
 * words that have no entry of their own. Their lists end at the last state. Most start at state 1, since the embedding has
 * no context.
 */
export interface Calibration {
  /** Whether a word is the mean of its subwords or the last of them. */
  reads: "mean" | "last";
  weights: Map<string, Float32Array[]>;
  /** Null where the correct uses were too few to set one. */
  thresholds: Map<string, (Threshold | null)[]>;
}

/**
 * The share of held-out correct uses that a threshold may flag. The rest of the promised tenth is the margin for text of
 * other domains, where the rate has risen up to twofold for nouns, and threefold for an article or a preposition.
 */
export const falseAlarmsOf = (type: string): number => (probeRuleOf(type).isClosedClass ? 0.03 : 0.04);

/** A word's entry in one of a calibration's tables: its own, or else that of its kind. */
export function entryFor<T>(table: ReadonlyMap<string, T>, word: string, kind: string): T | undefined {
  return table.get(table.has(word) ? word : kind);
}

export function readWord(reads: Calibration["reads"], sentence: Encoded, word: number, state: number): Float32Array {
  return reads === "mean" ? wordMean(sentence, word, state) : row(sentence.states[state], lastToken(sentence, word));
}

/** Whether the probes judge this word at all. A noisy sentence must have the clean one's tags. */
export function isRead({ weights }: Calibration, type: string, sentence: Sentence, word: number): boolean {
  const kind = probeRuleOf(type).kindOf(sentence, word);
  return kind !== null && entryFor(weights, plain(sentence.words[word].text), kind) !== undefined;
}

/**
 * A word's calibrated score at each state. It is 0 at a state that has no probe, for a word that is not read, and for
 * one of whose kind too few correct uses were seen to set a threshold.
 */
export function calibratedCurve(
  calibration: Calibration,
  type: string,
  sentence: Encoded & Sentence,
  word: number,
): number[] {
  const text = plain(sentence.words[word].text);
  const kind = probeRuleOf(type).kindOf(sentence, word);
  const weights = kind && entryFor(calibration.weights, text, kind);
  const thresholds = kind && entryFor(calibration.thresholds, text, kind);
  return sentence.states.map((_, state, { length }) => {
    const threshold = thresholds && thresholds.at(state - length);
    if (!weights || !threshold) return 0;
    return thresholdScore(
      threshold,
      dot(weights.at(state - length)!, readWord(calibration.reads, sentence, word, state)),
    );
  });
}
