import { sum } from "../../base/arrays.ts";
import {
  countOf,
  emptyMoments,
  type Interval,
  intervalOf,
  meanOf,
  type Moments,
  observe,
  shareIntervalOf,
} from "../../maths/moments.ts";
import type { Estimate, PairScore } from "./minimal-pairs-file.ts";

// A causal model passes a minimal pair if it finds the clean sentence less surprising than the noisy one.

/** Each sentence's total, in nats. */
export interface PairSurprisal {
  clean: number;
  noisy: number;
  control: number | null;
}

/** One observation is a clean sentence with all its pairs, since those are not independent. */
export type PairTallies = Record<"passed" | "margin" | "errors" | "controls" | "beyond" | "errorWorse", Moments>;

export function emptyPairTallies(): PairTallies {
  const [passed, margin, errors, controls, beyond, errorWorse] = Array.from({ length: 6 }, emptyMoments);
  return { passed, margin, errors, controls, beyond, errorWorse };
}

/** Takes the pairs of one clean sentence. A tie is not a pass. */
export function tallyPairs(tallies: PairTallies, pairs: readonly PairSurprisal[]): void {
  function add(moments: Moments, among: readonly PairSurprisal[], valueOf: (pair: PairSurprisal) => number): void {
    if (among.length > 0) observe(moments, sum(among.map(valueOf)), among.length);
  }
  const passes = ({ clean, noisy }: PairSurprisal): number => Number(clean < noisy);
  const controlPasses = ({ clean, control }: PairSurprisal): number => Number(clean < control!);
  const controlled = pairs.filter(({ control }) => control !== null);
  add(tallies.passed, pairs, passes);
  add(tallies.margin, pairs, ({ clean, noisy }) => noisy - clean);
  add(tallies.errors, controlled, passes);
  add(tallies.controls, controlled, controlPasses);
  add(tallies.beyond, controlled, (pair) => passes(pair) - controlPasses(pair));
  add(tallies.errorWorse, controlled, ({ noisy, control }) => Number(control! < noisy));
}

const pairsIn = ([, , pairs]: Moments): number => pairs;

/** Wilson's interval, widened where a sentence has several pairs that pass or fail together. */
function shareOf(moments: Moments): Estimate {
  const wilson = shareIntervalOf([pairsIn(moments), moments[1], 0, 0, 0, 0])!;
  const [low, high]: Interval = (pairsIn(moments) > countOf(moments) && intervalOf(moments)) || wilson;
  const interval: Interval = [Math.max(0, Math.min(low, wilson[0])), Math.min(1, Math.max(high, wilson[1]))];
  return { value: meanOf(moments)!, interval };
}

/** Null if there is no pair. */
export function pairScoreOf({ passed, margin, errors, controls, beyond, errorWorse }: PairTallies): PairScore | null {
  const meanWithInterval = (moments: Moments): Estimate => ({ value: meanOf(moments)!, interval: intervalOf(moments) });
  if (countOf(passed) === 0) return null;
  return {
    n: pairsIn(passed),
    passed: shareOf(passed),
    margin: meanWithInterval(margin),
    controlled:
      countOf(errors) > 0
        ? {
            n: pairsIn(errors),
            errors: shareOf(errors),
            controls: shareOf(controls),
            beyond: meanWithInterval(beyond),
            errorWorse: shareOf(errorWorse),
          }
        : null,
  };
}
