import { attentionToTags, SPECIAL_COLUMNS, type WordAttention } from "../analysis/attention.ts";
import { rankHeads } from "../analysis/heads.ts";
import type { Head, Mask } from "../analysis/mask.ts";
import { mean, sum } from "../arrays.ts";
import { percent, quoted, signed, statePhrase } from "../format.ts";
import { ERROR_NAMES, type ProbeType } from "../noise/error-types.ts";
import type { Tag } from "../text/tags.ts";
import type { Analysis, ErrorAnalysis } from "./analysis.ts";

// The one computed sentence under each chart, which the command line prints too.

export const HEAD_MEASURES = ["gain", "excessGain", "influence"] as const;
export type HeadMeasure = (typeof HEAD_MEASURES)[number];
export const MEASURE_NAMES: Record<HeadMeasure, string> = {
  gain: "gain",
  excessGain: "excess gain",
  influence: "influence",
};

/** 8-bit weights can swap two heads whose values are closer than this. docs/accuracy.md has the measurement. */
export const NEAR_TIE = 0.0015;

/** The unmasked heads of a layer that lie within `NEAR_TIE` of its best, the best first. */
export function leadingHeads(values: readonly number[], layer: number, mask: Mask): number[] {
  const ranked = rankHeads(values, layer, mask);
  return ranked.filter((head) => values[ranked[0] - 1] - values[head - 1] < NEAR_TIE);
}

export function robustnessHeadsOf({ robustnessHeads }: ErrorAnalysis): Head[] {
  return robustnessHeads.flatMap((head, index) => (head ? [{ layer: index + 1, head }] : []));
}

/** As in `an → a` or `missing “the”`. */
export function errorName({ kind, cleanText, noisyText }: ErrorAnalysis): string {
  if (kind === "replaced") return `${quoted(cleanText)} → ${quoted(noisyText)}`;
  return `${kind} ${quoted(cleanText || noisyText)}`;
}

/** What a reader must know to read this error's charts, if anything. */
export function errorCaveat({ words }: Analysis, error: ErrorAnalysis): string | null {
  if (error.kind !== "replaced") {
    return `A ${error.kind === "missing" ? "missing" : "surplus"} word has no counterpart, so the charts compare its neighbour ${quoted(words[error.word].text)}.`;
  }
  return error.mayBeGrammatical && error.type !== "other"
    ? "Errata does not judge grammar: in some sentences, such a change is no error."
    : null;
}

/** The probe for the error's type; for any other error, the one that notices it first. */
export function fittingProbe({ probes }: Analysis, error: ErrorAnalysis | undefined): ProbeType | undefined {
  const types = Object.keys(probes) as ProbeType[];
  const noticedAt = (type: ProbeType): number => error?.noticed[type] ?? Number.MAX_SAFE_INTEGER;
  return types.find((type) => type === error?.type) ?? types.sort((a, b) => noticedAt(a) - noticedAt(b))[0];
}

export function probeReading(analysis: Analysis, error: ErrorAnalysis, type: ProbeType): string {
  const word = quoted(analysis.words[error.word].text);
  const scores = analysis.probes[type]!.map((words) => words[error.word]);
  const state = error.noticed[type] ?? null;
  const at = state ?? scores.indexOf(Math.max(...scores));
  const cleanScore = analysis.cleanProbes[type]![at][error.cleanWord];
  const comparison = `${scores[at].toFixed(2)} against ${cleanScore.toFixed(2)} for the clean word`;
  if (state !== null) return `${word} is first noticed at ${statePhrase(state)}: ${comparison}.`;
  const outcome =
    scores[at] > 0.5 ? `flags ${word}, but never clearly more than the clean word` : `never notices ${word}`;
  return `The ${ERROR_NAMES[type]} probe ${outcome}: at its highest, ${scores[at].toFixed(2)} against ${cleanScore.toFixed(2)}.`;
}

export function distanceReading({ kind, distance }: ErrorAnalysis, unmasked?: ErrorAnalysis): string {
  const last = distance.length - 1;
  const [from, to] = [distance[0].toFixed(2), distance[last].toFixed(2)];
  const byMask = unmasked
    ? ` The mask moves the last state by ${signed(distance[last] - unmasked.distance[last], 3)}.`
    : "";
  if (kind !== "replaced") return `The ${kind} word moves its neighbour from ${from} to ${to}.${byMask}`;
  const closed = 1 - distance[last] / distance[0];
  if (from === "0.00" || closed < 0.005) return `The distance goes from ${from} to ${to}: no repair.${byMask}`;
  return `The distance falls from ${from} to ${to}, closing ${percent(closed)} of the gap.${byMask}`;
}

export function headReading(error: ErrorAnalysis, measure: HeadMeasure, mask: Mask): string {
  const best = error[measure]
    .flatMap((values, index) =>
      rankHeads(values, index + 1, mask).map((head) => ({ layer: index + 1, head, value: values[head - 1] })),
    )
    .sort((a, b) => b.value - a.value)[0];
  if (!best) return "Every head is masked.";
  const agreeing = error.robustnessHeads.filter((head, layer) => head && head === error.influentialHeads[layer]);
  return (
    `Layer ${best.layer}, head ${best.head} has the highest ${MEASURE_NAMES[measure]}, ${best.value.toFixed(3)}. ` +
    `The Robustness Head is also the Influential Head in ${agreeing.length} of ${error.robustnessHeads.length} layers.`
  );
}

/** `rows` is the attention of one head a layer; `who` names those heads. */
export function attentionReading(
  { words }: Analysis,
  error: ErrorAnalysis,
  rows: WordAttention[],
  who: string,
): string {
  if (rows.length === 0) return "Every head is masked.";
  const tags = words.map(({ tag }) => tag);
  const byTag = rows.map((attention) => attentionToTags(attention, tags, error.word));
  const columns = (Object.keys(byTag[0]) as Tag[]).filter(
    (tag) => !(SPECIAL_COLUMNS as readonly string[]).includes(tag),
  );
  const special = `${percent(mean(rows.map(({ prefix, end }) => prefix + end)))} goes to special tokens`;
  if (columns.length === 0) return `${who} have no other word to look at; ${special}.`;
  const highest = <T>(items: T[], score: (item: T) => number): T => items.sort((a, b) => score(b) - score(a))[0];
  const tag = highest(columns, (column) => sum(byTag.map((cells) => cells[column]!)));
  const others = [...words.keys()].filter((word) => word !== error.word);
  const word = highest(others, (index) => sum(rows.map((attention) => attention.words[index])));
  return `${who} look most at ${tag}, and of all words at ${quoted(words[word].text)}; ${special}.`;
}

export function attentionOf(error: ErrorAnalysis, heads: readonly Head[]): WordAttention[] {
  return heads.map(({ layer, head }) => error.headAttention[layer - 1][head - 1]);
}
