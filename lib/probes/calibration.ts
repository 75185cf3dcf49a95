import { dot, row } from "../base/matrix.ts";
import { type Threshold, thresholdScore } from "../maths/threshold.ts";
import { type Encoded, lastToken, wordMean } from "../model/encoding.ts";
import type { ProbeType } from "../noise/error-types.ts";
import { RULES } from "../noise/rules/index.ts";
import type { Language } from "../text/languages.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import type { Tag } from "../text/tags.ts";

/**
 * One error type's calibrated probes. Both tables are keyed by a word in `plain` spelling, or by a kind of word for the
 * words that have no entry of their own. Their lists start at state 1, since the embedding has no context.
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
export const falseAlarmsOf = (type: ProbeType): number => (RULES[type].isClosedClass ? 0.03 : 0.04);

/** Whether the word could be an error of the type. For a noisy word, give its clean counterpart's tag. */
export function isCandidate(type: ProbeType, text: string, tag: Tag, language: Language): boolean {
  return RULES[type].kindOf(text, tag, language) !== null;
}

/** A word's entry in one of a calibration's tables: its own, or else that of its kind. */
export function entryFor<T>(table: ReadonlyMap<string, T>, word: string, kind: string): T | undefined {
  return table.get(table.has(word) ? word : kind);
}

export function readWord(reads: Calibration["reads"], sentence: Encoded, word: number, state: number): Float32Array {
  return reads === "mean" ? wordMean(sentence, word, state) : row(sentence.states[state], lastToken(sentence, word));
}

/**
 * A word's calibrated score at each state. It is 0 at the embedding, for a word that is no candidate, and for one of
 * whose kind too few correct uses were seen to set a threshold.
 */
export function calibratedCurve(
  calibration: Calibration,
  type: ProbeType,
  sentence: Encoded & Pick<Sentence, "words" | "tags" | "language">,
  word: number,
): number[] {
  const { text } = sentence.words[word];
  const kind = RULES[type].kindOf(text, sentence.tags[word], sentence.language);
  const weights = kind && entryFor(calibration.weights, plain(text), kind);
  const thresholds = kind && entryFor(calibration.thresholds, plain(text), kind);
  return sentence.states.map((_, state) => {
    const threshold = state > 0 && thresholds && thresholds[state - 1];
    if (!weights || !threshold) return 0;
    const value = dot(weights[state - 1], readWord(calibration.reads, sentence, word, state));
    return thresholdScore(threshold, value);
  });
}
