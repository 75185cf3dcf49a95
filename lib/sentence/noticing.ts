import { mapValues, tabulate } from "../base/arrays.ts";
import { firstNoticed } from "../maths/probe.ts";
import type { Difference } from "../text/align.ts";
import type { ErrorAnalysis, Measures } from "./analysis.ts";

// What a pair's scores say. The page needs this, and not the probes that give them.

export type PairScores = Omit<Measures, "errors" | "surprisal">;

/** The calibrated scores of each type that has them, and the others' as they are. */
export function bestScores(scores: PairScores): Pick<Measures, "probes" | "cleanProbes"> {
  return {
    probes: { ...scores.probes, ...scores.calibratedProbes },
    cleanProbes: { ...scores.cleanProbes, ...scores.cleanCalibratedProbes },
  };
}

/** The word that is compared, or an extra word itself: of several in a row, the one that some probe scores highest. */
export function probedWord({ kind, noisy, span }: Difference, scores: PairScores): number {
  if (kind !== "extra") return noisy;
  const states = Object.values(bestScores(scores).probes).flat();
  const highest = (word: number): number => Math.max(0, ...states.map((words) => words[word]));
  const run = tabulate(span.noisyEnd - span.noisyWord, (step) => span.noisyWord + step);
  return run.sort((a, b) => highest(b) - highest(a))[0];
}

type Place = Pick<ErrorAnalysis, "kind" | "probedWord" | "cleanWord">;

/** The probed word's scores by state, and its clean counterpart's. An extra word has none. */
export function curvesAt(
  scores: number[][],
  cleanScores: number[][],
  { kind, probedWord, cleanWord }: Place,
): { own: number[]; clean: number[] | null } {
  return {
    own: scores.map((words) => words[probedWord]),
    clean: kind === "extra" ? null : cleanScores.map((words) => words[cleanWord]),
  };
}

export function noticedAsPublished({ probes, cleanProbes }: PairScores, place: Place): ErrorAnalysis["noticed"] {
  return mapValues(probes, (scores, type) => {
    const { own, clean } = curvesAt(scores, cleanProbes[type]!, place);
    return firstNoticed(own, clean ?? own.map(() => 0));
  });
}

export function noticedBy(scores: PairScores, place: Place): ErrorAnalysis["noticed"] {
  // The embedding has no context, so what an uncalibrated probe finds there is only the word's reputation.
  const inContext = mapValues(scores.probes, ([embedding, ...layers]) => [embedding.map(() => 0), ...layers]);
  return noticedAsPublished({ ...scores, ...bestScores({ ...scores, probes: inContext }) }, place);
}
