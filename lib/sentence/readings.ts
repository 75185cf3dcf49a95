import { mean } from "../base/arrays.ts";
import { counted, percent, quoted, signed, statePhrase } from "../base/format.ts";
import { NOTICE_MARGIN } from "../maths/probe.ts";
import type { Head, Mask } from "../model/mask.ts";
import { isOurs, typeTitle } from "../noise/error-types.ts";
import { TAG_NAMES } from "../text/tag-names.ts";
import type { Analysis, ErrorAnalysis } from "./analysis.ts";
import type { WordAttention } from "./measures/attention.ts";
import { closedShare, isBeyondControls } from "./measures/controls.ts";
import { rankHeads } from "./measures/heads.ts";
import { curvesAt, noticedBy } from "./noticing.ts";
import type { ShownAnalysis } from "./shown.ts";
import { whereRevealed, whyUnseen } from "./surprise.ts";

// The one computed sentence under each chart, which the command line prints too.

export const HEAD_MEASURES = ["gain", "excessGain", "specificGain", "influence"] as const;
export type HeadMeasure = (typeof HEAD_MEASURES)[number];
export const MEASURE_NAMES: Record<HeadMeasure, string> = {
  gain: "gain",
  excessGain: "excess gain",
  specificGain: "specific gain",
  influence: "influence",
};

/** 8-bit arithmetic can swap two heads whose values are closer than this. docs/performance.md has the measurement. */
export function nearTie({ published }: { published: boolean }): number {
  return published ? 0.002 : 0.0025;
}

/** The unmasked heads of a layer that are near ties with its best, the best first. */
export function leadingHeads(values: readonly number[], layer: number, analysis: ShownAnalysis): number[] {
  const ranked = rankHeads(values, layer, analysis.mask);
  return ranked.filter((head) => values[ranked[0] - 1] - values[head - 1] < nearTie(analysis));
}

export function robustnessHeadsOf({ robustnessHeads }: ErrorAnalysis): Head[] {
  return robustnessHeads.flatMap((head, index) => (head ? [{ layer: index + 1, head }] : []));
}

/** As in `an → a` or `missing “the”`. */
export function errorName({ kind, cleanText, noisyText }: ErrorAnalysis): string {
  if (kind === "replaced") return `${quoted(cleanText)} → ${quoted(noisyText)}`;
  return `${kind} ${quoted(cleanText || noisyText)}`;
}

/** Only a replaced word starts far from its clean self. At any other the distance starts near 0, and spreads. */
export function canBeRepaired({ kind, after }: ErrorAnalysis): boolean {
  return kind === "replaced" && !after;
}

/** Starts a reading with its word, if that is not the error's own. */
export function atReadWord(
  { words }: Pick<Analysis, "words">,
  { word, after }: ErrorAnalysis,
  reading: string,
): string {
  return after ? `Read at ${quoted(words[word].text)}. ${reading}` : reading;
}

/** What a reader must know to read this error's results, on the page or in the terminal, if anything. */
export function errorCaveat(analysis: Analysis, error: ErrorAnalysis): string | null {
  const { words } = analysis;
  const compared = quoted(words[error.word].text);
  const notes = {
    replaced: null,
    missing: `A missing word has no state, so its neighbour ${compared} is measured.`,
    extra: `A surplus word has no counterpart, so the distance is that of its neighbour ${compared}.`,
    moved: `The moved ${compared} is compared with itself in the clean sentence.`,
  };
  const certainty = error.mayBeGrammatical
    ? error.type !== "other" &&
      `A possible error: ${error.type === "typo" ? "it may be a rare word" : "in some sentences, such a change is good grammar"}.`
    : "A sure error: by Errata’s rules, it is wrong whatever was meant.";
  if (error.after)
    return [certainty, `It is read at ${compared}, ${counted(error.after, "word")} on.`].filter(Boolean).join(" ");
  const revealed = whereRevealed(analysis, error);
  const ahead = revealed && `The model cannot look ahead, and ${revealed}.`;
  // That a change may be good grammar must be said in any case.
  return [(error.mayBeGrammatical || !ahead) && certainty, ahead, notes[error.kind]].filter(Boolean).join(" ") || null;
}

/** The probe that was trained on errors like this one. Of probes for a user's own types alone, only the user can tell. */
export function fittingProbe({ probes }: ShownAnalysis, error: ErrorAnalysis | undefined): string | undefined {
  const types = Object.keys(probes);
  return error && types.some(isOurs) ? types.find((type) => type === error.type) : types[0];
}

export function whyNoProbe(error: ErrorAnalysis): string {
  return error.type === "other"
    ? `No probe fits this change: ${errorName(error)} is of none of the error types that they were trained on.`
    : `No probe fits this change: these probes were not trained on ${typeTitle(error.type)} errors.`;
}

export function isCalibrated({ published, calibratedProbes }: ShownAnalysis, type: string): boolean {
  return !published && type in calibratedProbes;
}

export function probeReading(analysis: ShownAnalysis, error: ErrorAnalysis, type: string): string {
  const word = quoted(analysis.words[error.probedWord].text);
  const sign = error.after ? `the error from ${word}` : error.kind === "missing" ? `the gap at ${word}` : word;
  const { own, clean } = curvesAt(analysis.probes[type]!, analysis.cleanProbes[type]!, error);
  const calibrated = isCalibrated(analysis, type);
  const probe = `${calibrated || analysis.published ? "" : "uncalibrated "}${typeTitle(type)} probe`;
  const state = error.noticed[type] ?? null;
  const at = state ?? own.indexOf(Math.max(...own));
  // A score that only just passes must not print as the threshold.
  const digits = own[at].toFixed(2) === "0.50" ? 3 : 2;
  const scores = own[at].toFixed(digits) + (clean ? ` against ${clean[at].toFixed(2)} for the clean word` : "");
  if (state !== null) return `The ${probe} first notices ${sign} at ${statePhrase(state)}: ${scores}.`;
  if (calibrated && own[at] === 0) {
    return error.kind === "missing" && !error.after
      ? `No probe can read a word that is not there, and the ${probe} does not read its neighbour ${word}.`
      : error.after
        ? `The ${probe} does not read ${word}: it judges only words that could be such an error themselves.`
        : `The ${probe} does not read ${word}: it has not learned to judge that word in such a place.`;
  }
  const outcome =
    own[at] <= 0.5
      ? `never notices ${sign}`
      : `flags ${word}, but ${clean && own[at] - clean[at] < NOTICE_MARGIN ? "never clearly more than the clean word" : "only at the embedding, which has no context"}`;
  return `The ${probe} ${outcome}: at its highest, ${scores}.`;
}

/** A probe's word is not enough for a smaller fall, which is as common after a false alarm on a grammatical swap. */
const MOST_OF_THE_GAP = 0.5;

/** The change is wrong in any context, or its own probe notices it and most of the gap closes. */
function showsError(analysis: Analysis, error: ErrorAnalysis): boolean {
  if (!error.mayBeGrammatical) return true;
  if (closedShare(error.distance) < MOST_OF_THE_GAP) return false;
  return (
    error.type !== "other" && error.type in analysis.calibratedProbes && noticedBy(analysis, error)[error.type] !== null
  );
}

function repairVerdict(analysis: Analysis, error: ErrorAnalysis, course: string): string {
  const { distance } = error;
  const controls = error.controls.map((control) => control.distance);
  const closed = closedShare(distance);
  if (closed < 0.005) return `No repair: the distance goes ${course}.`;
  const fall = `falls ${course}, by ${percent(closed)}`;
  if (controls.length === 0) return `It ${fall}. Context alone may do that: give a control word to compare with.`;
  const best = percent(Math.max(0, ...controls.map(closedShare)));
  if (!isBeyondControls(distance, controls))
    return `It ${fall}. ${best === "0%" ? "That is too little to call a repair" : `Context alone does about as much: controls fall by up to ${best}`}.`;
  const both = `${fall}, and the controls ${best === "0%" ? "do not fall" : `by at most ${best}`}`;
  const unseen = whyUnseen(analysis, error);
  if (unseen) return `It ${both}. That need not be a repair: ${unseen}.`;
  // Words of like meaning converge as far as errors do, so the fall alone does not show that there was an error.
  return showsError(analysis, error)
    ? `Repaired${error.mayBeGrammatical ? ", if an error" : ""}: it ${both}.`
    : `It ${both}. A word of like meaning can fall as far.`;
}

/** A word that is not replaced starts where its clean self does, so there is nothing to repair. */
function spreadVerdict({ words }: Analysis, { kind, controls, word, after }: ErrorAnalysis, course: string): string {
  const spread = after
    ? `Both sentences have ${quoted(words[word].text)}, whose distance goes ${course}.`
    : kind === "moved"
      ? `The word’s distance to its clean self goes ${course}.`
      : `The ${kind} word moves its neighbour ${course}.`;
  const ends = controls.map(({ distance }) => distance.at(-1)!);
  if (ends.length === 0) return spread;
  const [least, most] = [Math.min(...ends), Math.max(...ends)].map((end) => end.toFixed(2));
  return `${spread} A grammatical change ${after ? "in the error’s place" : "there"} takes it to ${least === most ? most : `between ${least} and ${most}`}.`;
}

export function distanceReading(analysis: Analysis, error: ErrorAnalysis, unmasked?: ErrorAnalysis): string {
  const { distance } = error;
  const course = `from ${distance[0].toFixed(2)} to ${distance.at(-1)!.toFixed(2)}`;
  const byMask = unmasked
    ? ` The mask moves the last state by ${signed(distance.at(-1)! - unmasked.distance.at(-1)!, 3)}.`
    : "";
  return (canBeRepaired(error) ? repairVerdict : spreadVerdict)(analysis, error, course) + byMask;
}

export const NEEDS_CONTROL = "Specific gain needs a control word, and this error has none.";

/** Of all layers. Undefined if every head is masked. */
export function strongestHead(grid: readonly number[][], mask: Mask): (Head & { value: number }) | undefined {
  return grid
    .flatMap((values, index) =>
      rankHeads(values, index + 1, mask).map((head) => ({ layer: index + 1, head, value: values[head - 1] })),
    )
    .sort((a, b) => b.value - a.value)[0];
}

export function headReading(error: ErrorAnalysis, measure: HeadMeasure, mask: Mask): string {
  const grid = error[measure];
  if (!grid) return NEEDS_CONTROL;
  const best = strongestHead(grid, mask);
  if (!best) return "Every head is masked.";
  const highest = `Layer ${best.layer}, head ${best.head} has the highest ${MEASURE_NAMES[measure]}, ${best.value.toFixed(3)}.`;
  // Where the two words are nearly one, masking any head moves the word away, and the two kinds of head coincide.
  if (error.after) {
    const excess = error.excessGain[best.layer - 1][best.head - 1];
    return measure === "gain"
      ? `${highest} Of that, ${excess.toFixed(3)} is excess gain: any push would give the rest, since both sentences have this word.`
      : highest;
  }
  const agreeing = error.robustnessHeads.filter((head, layer) => head && head === error.influentialHeads[layer]);
  return `${highest} The Robustness Head is also the Influential Head in ${agreeing.length} of ${error.robustnessHeads.length} layers.`;
}

/** Those that a head can look at from the word that is read. A decoder-only model sees none to its right. */
export function seenWords({ words, model }: Analysis, { word }: ErrorAnalysis): Analysis["words"] {
  return model.kind === "causal" ? words.slice(0, word + 1) : words;
}

/**
 * Names the strongest column of the chart, by tag or by word, and says first if the special tokens take more.
 * `rows` is the attention of one head a layer; `who` names those heads.
 */
export function attentionReading(
  analysis: Analysis,
  error: ErrorAnalysis,
  rows: WordAttention[],
  { who, by }: { who: string; by: "tags" | "words" },
): string {
  if (rows.length === 0) return "Every head is masked.";
  const special = mean(rows.map(({ prefix, end }) => prefix + end));
  const others = seenWords(analysis, error)
    .map((word, index) => ({ ...word, share: mean(rows.map((attention) => attention.words[index])) }))
    .filter((_, index) => index !== error.word)
    .sort((a, b) => b.share - a.share);
  if (others.length === 0) return `${who} have no other word to look at; ${percent(special)} goes to special tokens.`;
  const columnOf = (word: (typeof others)[number]): typeof others =>
    by === "words" ? [word] : others.filter(({ tag }) => tag === word.tag);
  const shareOf = (column: typeof others): number => mean(column.map(({ share }) => share));
  const [column] = others.map(columnOf).sort((a, b) => shareOf(b) - shareOf(a));
  const [{ text, tag }] = column;
  const target =
    by === "words"
      ? `${quoted(text)}, with ${percent(shareOf(column))}`
      : `${TAG_NAMES[tag]} (${column.length > 1 ? "above all " : ""}${quoted(text)}), with ${percent(shareOf(column))}${column.length > 1 ? " on average" : ""}`;
  return special > shareOf(column)
    ? `${who} give ${percent(special)} to special tokens. Among the words, they look most at ${target}.`
    : `${who} look most at ${target}. Special tokens get ${percent(special)}.`;
}

export function attentionOf(error: ErrorAnalysis, heads: readonly Head[]): WordAttention[] {
  return heads.map(({ layer, head }) => error.headAttention[layer - 1][head - 1]);
}
