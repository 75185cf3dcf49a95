import { sum, tabulate } from "../../base/arrays.ts";
import { BLEU_COUNTS, bleuCounts, bleuOf } from "../../metrics/bleu.ts";
import { type Measure, type Prefix, PREFIXES, TIME_STEPS } from "./measures.ts";
import { type Bin, binsOf, CALIBRATION_COUNTS, calibrationCounts, calibrationError } from "./metrics/calibration.ts";
import { isDegenerate } from "./metrics/degeneration.ts";
import { sentenceMeteor } from "./metrics/meteor.ts";
import { terAlignment } from "./metrics/ter.ts";
import type { ScoredText } from "./outputs.ts";

/** All that the measures need of some sentences. It adds up over sentences; the measures do not. */
export type Counts = Float64Array;

const FIRST_BIN = BLEU_COUNTS;
const FIRST_STEP = FIRST_BIN + CALIBRATION_COUNTS;
const FIRST_SUM = FIRST_STEP + 2 * TIME_STEPS * PREFIXES.length;

export function sentenceCounts(hypothesis: ScoredText, reference: ScoredText, language: string): Counts {
  const byStep = ({ probabilities }: ScoredText): number[] =>
    tabulate(TIME_STEPS, (step) => (step < probabilities.length ? [1, probabilities[step]] : [0, 0])).flat();
  return Float64Array.from([
    ...bleuCounts(hypothesis.text, reference.text),
    ...calibrationCounts(hypothesis.probabilities, terAlignment(hypothesis.tokens, reference.tokens).correct),
    ...PREFIXES.flatMap((prefix) => byStep(prefix === "own" ? hypothesis : reference)),
    1,
    sentenceMeteor(hypothesis.text, reference.text, language),
    Number(isDegenerate(hypothesis.text, reference.text, language)),
    reference.tokens.length,
    sum(reference.probabilities),
  ]);
}

export function binsIn(counts: Counts): Bin[] {
  return binsOf(counts.subarray(FIRST_BIN));
}

/** How many sentences reach a time step, from 0, and the mean probability of their tokens there. */
export function atStep(counts: Counts, prefix: Prefix, step: number): { sentences: number; confidence: number } {
  const first = FIRST_STEP + 2 * (PREFIXES.indexOf(prefix) * TIME_STEPS + step);
  return { sentences: counts[first], confidence: (100 * counts[first + 1]) / counts[first] };
}

export function measuresOf(counts: Counts): Record<Measure, number> {
  const [referenceWords, words] = counts;
  const [sentences, meteor, degenerate, referenceTokens, referenceProbabilities] = counts.subarray(FIRST_SUM);
  const bins = binsIn(counts);
  const ofTokens = (part: keyof Bin): number => sum(bins.map((bin) => bin[part])) / sum(bins.map((bin) => bin.tokens));
  return {
    bleu: bleuOf([...counts.subarray(0, BLEU_COUNTS)], false),
    meteor: meteor / sentences,
    lengthRatio: words / referenceWords,
    degeneration: (100 * degenerate) / sentences,
    referenceConfidence: (100 * referenceProbabilities) / referenceTokens,
    confidence: 100 * ofTokens("probabilities"),
    accuracy: 100 * ofTokens("correct"),
    infEce: 100 * calibrationError(bins),
  };
}
