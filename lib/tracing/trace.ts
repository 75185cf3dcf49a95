import type { MaskEntry } from "../model/mask.ts";
import type { AnalysisRequest, ModelSummary, NoisyWord, TaggedWord } from "../sentence/analysis.ts";
import type { Difference } from "../text/align.ts";

export const TRACE_VERSION = 1;

/** Patching each word, knocking out each part, and patching each part. */
export const TRACE_MAPS = ["words", "knockouts", "parts"] as const;
export type TraceMap = (typeof TRACE_MAPS)[number];

/** A mask is always of both sentences here. Its `ablation` is also that of the knock-outs. */
export type TraceRequest = Omit<AnalysisRequest, "maskBoth" | "after">;

/** A token's probability after each sentence, where a word and its rival part. With no rival, it is the word's most damaged. */
export interface Chances {
  clean: number;
  noisy: number;
}

export interface Rival extends Chances {
  /** Empty for the end of sentence. */
  text: string;
  /** The word before, if the rival is a longer form of that. */
  lengthens?: string;
}

/** What the model would say in a word's place. */
export interface Alternative {
  /** The greedy choice differs between the two sentences, somewhere in this word. */
  changes: boolean;
  /** Even the clean sentence's choice is another, as only a mask can make it. */
  cleanDeparts: boolean;
  own: Chances;
  /** The word that the noisy sentence leads to or, if that is this one, the word that gains most. */
  rival: Rival | null;
}

/** A word of the translation, or for a causal model a word after the last error. Its start or end have an empty text. */
export interface TargetWord {
  text: string;
  /** Its places in `output`. */
  steps: number[];
  damage: number;
  /** Null until it is found. */
  alternative: Alternative | null;
}

export interface TracedDifference extends Difference {
  /** Each is in the error's place in the clean sentence. */
  controls: { text: string; typed: boolean; damage: number }[];
  /** By decoder layer, then target word: the heads' mean cross-attention to this word, in each sentence. */
  attention: Record<"clean" | "noisy", number[][]>;
}

/** One pair, traced. This is also what `errata trace --json` prints. Every damage is in nats. */
export interface Trace<Cell = number> {
  version: typeof TRACE_VERSION;
  model: ModelSummary;
  clean: string;
  noisy: string;
  mask: MaskEntry[];
  /** Absent if masked and knocked-out parts give zero. */
  ablation?: "mean";
  words: NoisyWord[];
  cleanWords: TaggedWord[];
  errors: TracedDifference[];
  /**
   * The clean sentence's greedy translation by the unmasked model, and its ids after the start token. A causal model has
   * no text here, and the ids are those after the last error.
   */
  translation: string;
  output: number[];
  /** The token that the decoder reads before those. */
  start: number;
  /** The length limit ended it. */
  cut: boolean;
  damage: number;
  /** Null with no mask. */
  unmaskedDamage: number | null;
  /** No share of a damage under this can be told from rounding. */
  noise: number;
  targetWords: TargetWord[];
  /** The damage that is left, by state and then noisy word. This and the next four are null unless asked for. */
  patched: Cell[][] | null;
  /** By layer, then head. */
  knockedOut: Cell[][] | null;
  /** By layer. */
  knockedOutFeedForward: Cell[] | null;
  patchedHeads: Cell[][] | null;
  patchedFeedForward: Cell[] | null;
}

/** A cell is null until it is computed. */
export type PartialTrace = Trace<number | null>;

/** By row, then column. A layer's row ends with its feed-forward block. Null if the map was not begun. */
export function gridOf<Cell>(trace: Trace<Cell>, map: TraceMap): Cell[][] | null {
  if (map === "words") return trace.patched;
  const [heads, blocks] =
    map === "parts" ? [trace.patchedHeads, trace.patchedFeedForward] : [trace.knockedOut, trace.knockedOutFeedForward];
  return heads && heads.map((row, layer) => [...row, blocks![layer]]);
}

export function isComplete(trace: PartialTrace, map: TraceMap): boolean {
  return gridOf(trace, map)?.every((row) => !row.includes(null)) ?? false;
}

export function isUnderNoise({ damage, noise }: PartialTrace): boolean {
  return damage < noise;
}
