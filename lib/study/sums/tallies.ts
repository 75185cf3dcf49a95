import { sum, tabulate } from "../../base/arrays.ts";
import { binOf, emptyHistogram, type Histogram } from "../../maths/histogram.ts";
import { emptyMoments, type Moments, observe } from "../../maths/moments.ts";
import type { GridShape } from "../../model/mask.ts";
import { attentionByColumn, type WordAttention } from "../../sentence/measures/attention.ts";
import { SMALLEST_GAP, specificGain } from "../../sentence/measures/controls.ts";
import type { Repair } from "../../sentence/measures/heads.ts";
import type { Tag } from "../../text/tags.ts";
import { ATTENTION_COLUMNS, DISTANCE_BINS } from "../study-file.ts";

export const QUANTILE_BINS = 1000;
export const HEAD_MEASURES = ["gain", "excessGain", "influence"] as const;

/** One group's plain sums. Their shape follows from the model alone, and shards add them number by number. */
export interface Tallies extends Record<(typeof HEAD_MEASURES)[number], Moments[][]> {
  /** By state. */
  distance: Moments[];
  histograms: Histogram[];
  control: Moments[];
  /** By layer, then head. */
  robustnessHeads: number[][];
  /** By layer. */
  agreement: Moments[];
  /** By layer, then distance bin. */
  agreementByDistance: Moments[][];
  /** In the order of `ATTENTION_COLUMNS`, then by layer. */
  attention: Moments[][];
  attentionRelative: Moments[][];
  occurrences: number[];
}

export function emptyTallies({ layers, heads }: GridShape): Tallies {
  const grid = (rows: number, columns: number): Moments[][] => tabulate(rows, () => tabulate(columns, emptyMoments));
  return {
    distance: tabulate(layers + 1, emptyMoments),
    histograms: tabulate(layers + 1, () => emptyHistogram(QUANTILE_BINS)),
    control: tabulate(layers + 1, emptyMoments),
    gain: grid(layers, heads),
    excessGain: grid(layers, heads),
    influence: grid(layers, heads),
    robustnessHeads: tabulate(layers, () => tabulate(heads, () => 0)),
    agreement: tabulate(layers, emptyMoments),
    agreementByDistance: grid(layers, DISTANCE_BINS),
    attention: grid(ATTENTION_COLUMNS.length, layers),
    attentionRelative: grid(ATTENTION_COLUMNS.length, layers),
    occurrences: ATTENTION_COLUMNS.map(() => 0),
  };
}

/** Each error word against its own control. */
export interface PairedTallies {
  /** By state. */
  gap: Moments[];
  beyond: Moments[];
  /** By layer, then head. */
  specificGain: Moments[][];
}

export function emptyPairedTallies({ layers, heads }: GridShape): PairedTallies {
  const row = (length: number): Moments[] => tabulate(length, emptyMoments);
  return { gap: row(layers + 1), beyond: row(layers + 1), specificGain: tabulate(layers, () => row(heads)) };
}

/** Takes the two words' distances, by state. */
export function tallyGap(
  tallies: PairedTallies,
  error: readonly number[] | Float64Array,
  control: ArrayLike<number>,
  isReplaced: boolean,
): void {
  const [first, controlFirst] = [error[0], control[0]];
  error.forEach((distance, state) => {
    observe(tallies.gap[state], control[state] - distance);
    // Weighed by the first distance, so that a word with almost no gap to close cannot swing the mean.
    if (isReplaced && controlFirst >= SMALLEST_GAP) {
      observe(tallies.beyond[state], (first * control[state]) / controlFirst - distance, first);
    }
  });
}

export function tallyPaired(tallies: PairedTallies, error: Repair, control: Repair, isReplaced: boolean): void {
  tallyGap(tallies, error.distance, control.distance, isReplaced);
  specificGain(error, [control]).forEach((heads, layer) => observeCurve(tallies.specificGain[layer], heads));
}

export function observeCurve(moments: Moments[], curve: readonly number[]): void {
  curve.forEach((value, index) => observe(moments[index], value));
}

export function tallyRepair(tallies: Tallies, repair: Repair): void {
  const { distance, robustnessHeads, influentialHeads } = repair;
  observeCurve(tallies.distance, distance);
  distance.forEach((value, state) => tallies.histograms[state][binOf(value, QUANTILE_BINS)]++);
  robustnessHeads.forEach((head, layer) => {
    for (const measure of HEAD_MEASURES) observeCurve(tallies[measure][layer], repair[measure][layer]);
    if (head === null) return;
    tallies.robustnessHeads[layer][head - 1]++;
    const agrees = Number(head === influentialHeads[layer]);
    observe(tallies.agreement[layer], agrees);
    observe(tallies.agreementByDistance[layer][binOf(distance[layer + 1], DISTANCE_BINS)], agrees);
  });
}

/** Where one layer looks from the error word. */
export interface LayerAttention {
  robustnessHead: WordAttention;
  averageHead: WordAttention;
}

/** A layer with every head masked is null. */
export function tallyAttention(tallies: Tallies, layers: (LayerAttention | null)[], tags: Tag[], word: number): void {
  const first = layers.findIndex(Boolean);
  layers.forEach((attention, layer) => {
    if (!attention) return;
    const given = attentionByColumn(attention.robustnessHead, tags, word);
    const usual = attentionByColumn(attention.averageHead, tags, word);
    ATTENTION_COLUMNS.forEach((column, index) => {
      const values = given[column];
      if (!values) return;
      observe(tallies.attention[index][layer], sum(values), values.length);
      observe(tallies.attentionRelative[index][layer], sum(values), sum(usual[column]!));
      if (layer === first) tallies.occurrences[index] += values.length;
    });
  });
}
