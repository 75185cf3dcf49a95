import { mapValues, mean } from "../../base/arrays.ts";
import { bootstrap } from "../../metrics/bootstrap.ts";
import { corpusScores, sumStatistics } from "../../metrics/scores.ts";
import type { Observation } from "./measures.ts";
import type { Outcome } from "../quality-file.ts";

/** What one way of masking gave: by sentence, then by mask. A sentence is resampled with all of its masks. */
export type Condition = Observation[][];

function measure(condition: Condition, sentences: number[]): Record<keyof Outcome, number> {
  const observations = sentences.flatMap((sentence) => condition[sentence]);
  const [clean, noisy] = (["clean", "noisy"] as const).map(
    (side) => corpusScores(sumStatistics(observations.map((observation) => observation[side]))).chrf,
  );
  const distance = mean(observations.flatMap(({ distances }) => distances));
  const standardisedDistance = mean(observations.flatMap(({ standardisedDistances }) => standardisedDistances));
  return { distance, standardisedDistance, cleanChrf: clean, chrfDifference: clean - noisy };
}

export function outcomeOf(condition: Condition, seed: number): Outcome {
  return bootstrap(condition.length, (sentences) => measure(condition, sentences), { seed });
}

/** The first outcome less the second, with each resample taking the same sentences from both. */
export function contrastOf(first: Condition, second: Condition, seed: number): Outcome {
  function difference(sentences: number[]): Record<keyof Outcome, number> {
    const other = measure(second, sentences);
    return mapValues(measure(first, sentences), (value, key) => value - other[key]);
  }
  return bootstrap(first.length, difference, { seed });
}
