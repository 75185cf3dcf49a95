import { mapValues } from "../base/arrays.ts";
import { type Matrix, row } from "../base/matrix.ts";
import { type Probe, probeScore } from "../maths/probe.ts";
import { type Encoded, lastToken } from "../model/encoding.ts";
import { calibratedCurve } from "../probes/calibration.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import type { Sentence } from "../text/sentence.ts";
import type { ProbeScores } from "./analysis.ts";
import type { PairScores } from "./noticing.ts";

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
  for (const [type, { calibration }] of Object.entries(probes)) {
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
