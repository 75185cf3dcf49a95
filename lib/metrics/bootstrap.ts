import { mapValues, tabulate } from "../arrays.ts";
import { seededRandom } from "../random.ts";
import { corpusScores, sumStatistics, type Metric, type Scores, type Statistics } from "./scores.ts";

export interface BootstrapOptions {
  /** Left out, 1. */
  seed?: number;
  /** Left out, 1,000. */
  resamples?: number;
  /** The share of the resamples that the interval holds. Left out, 0.95. */
  confidence?: number;
}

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
  { seed = 1, resamples = 1000, confidence = 0.95 }: BootstrapOptions = {},
): Record<Metric, ScoreDifference> {
  const { length } = first;
  if (length === 0 || length !== second.length) {
    throw new RangeError(`Cannot pair ${length} sentences with ${second.length}.`);
  }

  function differenceOn(sentences: number[]): Scores {
    const [a, b] = [first, second].map((system) => corpusScores(sumStatistics(sentences.map((i) => system[i]))));
    return mapValues(a, (score, metric) => score - b[metric]);
  }

  const random = seededRandom("bootstrap", seed);
  const resampled = tabulate(resamples, () => differenceOn(tabulate(length, () => Math.floor(random() * length))));
  const outside = Math.floor((resamples * (1 - confidence)) / 2);
  return mapValues(differenceOn([...first.keys()]), (difference, metric) => {
    const sorted = Float64Array.from(resampled, (scores) => scores[metric]).sort();
    return { difference, low: sorted[outside], high: sorted[resamples - 1 - outside] };
  });
}
