import { attentionByWord } from "../analysis/attention.ts";
import { type Encoded, type Framed, lastToken } from "../analysis/encoding.ts";
import { measureRepair } from "../analysis/heads.ts";
import type { Mask } from "../analysis/mask.ts";
import { type Matrix, row } from "../analysis/matrix.ts";
import { firstNoticed, type Probe, probeScore } from "../analysis/probe.ts";
import { mapValues, tabulate } from "../arrays.ts";
import { classifyError, mayBeGrammatical } from "../noise/inject.ts";
import type { ProbeSet } from "../probes/probe-file.ts";
import type { Difference } from "../text/align.ts";
import type { Sentence } from "../text/sentence.ts";
import type { ErrorAnalysis, Measures, ProbeScores } from "./analysis.ts";

/** Two passes. The noisy one has swept the word of each difference, in order. */
export interface PairPasses {
  clean: Encoded;
  noisy: Encoded;
  mask: Mask;
}

/** By probe, state and token. The next analysis shares most of its states with this one. */
const knownScores = new WeakMap<Probe, WeakMap<Matrix, number[]>>();

function scoreTokens(probe: Probe, states: Matrix, tokens: number[]): number[] {
  const byState = knownScores.get(probe) ?? new WeakMap<Matrix, number[]>();
  const known = byState.get(states) ?? [];
  knownScores.set(probe, byState.set(states, known));
  return tokens.map((token) => (known[token] ??= probeScore(probe, row(states, token))));
}

/** Where each word's state is read. */
export function lastTokens(sentence: Framed): number[] {
  return sentence.wordTokens.map((_, word) => lastToken(sentence, word));
}

function scoreWords(probes: ProbeSet, sentence: Encoded): ProbeScores {
  const tokens = lastTokens(sentence);
  return mapValues(probes, ({ states }) =>
    states.map((probe, state) => scoreTokens(probe, sentence.states[state], tokens)),
  );
}

export function measurePair(
  { clean, noisy, mask }: PairPasses,
  differences: readonly Difference[],
  { tags: cleanTags, language }: Pick<Sentence, "tags" | "language">,
  probeSet: ProbeSet,
): Measures {
  const probes = scoreWords(probeSet, noisy);
  const cleanProbes = scoreWords(probeSet, clean);

  const errors = differences.map((difference, swept): ErrorAnalysis => {
    const { kind, clean: cleanWord, noisy: word, cleanText, noisyText } = difference;
    const repair = measureRepair({ clean, noisy, cleanWord, noisyWord: word, swept }, mask);
    const headAttention = noisy.sweeps.map((sweeps) => {
      const { attention } = sweeps[swept];
      return tabulate(attention.rows, (head) => attentionByWord(row(attention, head), noisy));
    });
    return {
      word,
      cleanWord,
      kind,
      type: kind === "replaced" ? classifyError(cleanText, noisyText, cleanTags[cleanWord], language) : "other",
      cleanText,
      noisyText,
      mayBeGrammatical: mayBeGrammatical(cleanText, noisyText, language),
      noticed: mapValues(probes, (scores, type) =>
        firstNoticed(
          scores.map((words) => words[word]),
          cleanProbes[type]!.map((words) => words[cleanWord]),
        ),
      ),
      ...repair,
      attention: repair.robustnessHeads.map((head, layer) => (head ? headAttention[layer][head - 1].words : null)),
      headAttention,
    };
  });
  return { probes, cleanProbes, errors };
}
