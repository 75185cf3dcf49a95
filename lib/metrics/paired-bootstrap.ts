import { mapValues } from "../base/arrays.ts";
import { bootstrap, type BootstrapOptions } from "../maths/bootstrap.ts";
import { corpusScores, type Metric, type Scores, type Statistics, sumStatistics } from "./scores.ts";

/** The first system's corpus score less the second's, with its percentile interval. */
export interface ScoreDifference {
  difference: number;
  low: number;
  high: number;
}

/** The paired bootstrap (Koehn 2004): each resample takes the same sentences from both systems. */
export function pairedBootstrap(
  first: readonly Statistics[],
  second: readonly Statistics[],
  options?: BootstrapOptions,
): Record<Metric, ScoreDifference> {
  const { length } = first;
  if (length === 0 || length !== second.length) {
    throw new RangeError(`Cannot pair ${length} sentences with ${second.length}.`);
  }

  function differenceOn(sentences: number[]): Scores {
    const [a, b] = [first, second].map((system) => corpusScores(sumStatistics(sentences.map((i) => system[i]))));
    return mapValues(a, (score, metric) => score - b[metric]);
  }

  return mapValues(bootstrap(length, differenceOn, options), ({ value, ...ends }) => ({ difference: value, ...ends }));
}
