import { mapValues } from "../base/arrays.ts";
import { type Matrix, row } from "../base/matrix.ts";
import { firstNoticed, type Probe, probeScore } from "../maths/probe.ts";
import { type Encoded, lastToken } from "../model/encoding.ts";
import { PROBE_TYPES } from "../noise/error-types.ts";
import { calibratedCurve } from "../probes/calibration.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import type { Alignment } from "../text/align.ts";
import type { Sentence } from "../text/sentence.ts";
import type { ErrorAnalysis, Measures, ProbeScores } from "./analysis.ts";

export type PairScores = Omit<Measures, "errors">;

/** By probe, state and token. The next analysis shares most of its states with this one. */
const knownScores = new WeakMap<Probe, WeakMap<Matrix, number[]>>();

function scoreTokens(probe: Probe, states: Matrix, tokens: number[]): number[] {
  const byState = knownScores.get(probe) ?? new WeakMap<Matrix, number[]>();
  const known = byState.get(states) ?? [];
  knownScores.set(probe, byState.set(states, known));
  return tokens.map((token) => (known[token] ??= probeScore(probe, row(states, token))));
}

function publishedScores(probes: ProbeSet, sentence: Encoded): ProbeScores {
  const tokens = sentence.wordTokens.map((_, word) => lastToken(sentence, word));
  return mapValues(probes, ({ states }) =>
    states.map((probe, state) => scoreTokens(probe, sentence.states[state], tokens)),
  );
}

function calibratedScores(probes: ProbeSet, sentence: Sentence & Encoded): ProbeScores {
  const scores: ProbeScores = {};
  for (const type of PROBE_TYPES) {
    const calibration = probes[type]?.calibration;
    if (!calibration) continue;
    const curves = sentence.words.map((_, word) => calibratedCurve(calibration, type, sentence, word));
    scores[type] = sentence.states.map((_, state) => curves.map((curve) => curve[state]));
  }
  return scores;
}

export function scorePair(probes: ProbeSet, pair: Record<"clean" | "noisy", Sentence & Encoded>): PairScores {
  return {
    probes: publishedScores(probes, pair.noisy),
    cleanProbes: publishedScores(probes, pair.clean),
    calibratedProbes: calibratedScores(probes, pair.noisy),
    cleanCalibratedProbes: calibratedScores(probes, pair.clean),
  };
}

/** The calibrated scores of each type that has them, and the others' as they are. */
export function bestScores(scores: PairScores): Pick<Measures, "probes" | "cleanProbes"> {
  return {
    probes: { ...scores.probes, ...scores.calibratedProbes },
    cleanProbes: { ...scores.cleanProbes, ...scores.cleanCalibratedProbes },
  };
}

/** By difference. Of several extra words in a row, the one that some probe scores highest. */
export function probedWords({ cleanOf, differences }: Alignment, scores: PairScores): number[] {
  const runs: number[][] = [];
  cleanOf.forEach((clean, word) => {
    if (clean !== null) return;
    if (cleanOf[word - 1] === null) runs.at(-1)!.push(word);
    else runs.push([word]);
  });
  const states = Object.values(bestScores(scores).probes).flat();
  const highest = (word: number): number => Math.max(0, ...states.map((words) => words[word]));
  return differences.map(({ kind, noisy }) =>
    kind === "extra" ? runs.shift()!.sort((a, b) => highest(b) - highest(a))[0] : noisy,
  );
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
