import type { MaskEntry, Masking } from "../model/mask.ts";
import type { Precision } from "../model/pack/manifest.ts";
import type { TaskKind } from "../model/task.ts";
import type { ErrorType } from "../noise/error-types.ts";
import type { ProbeQuality } from "../probes/probe-file.ts";
import type { Difference, Span } from "../text/align.ts";
import type { Tag } from "../text/tags.ts";
import type { Word } from "../text/words.ts";
import type { WordAttention } from "./measures/attention.ts";
import type { Repair } from "./measures/heads.ts";

export const ANALYSIS_VERSION = 1;

/** The mask is of the noisy sentence. */
export interface AnalysisRequest extends Masking {
  clean: string;
  noisy: string;
  /** Masks the clean sentence too. */
  maskBoth?: boolean;
  /** Corrections of the tagger, by the clean sentence's words, from 0. */
  tags?: Record<number, Tag>;
  /** Only this error, counted from 0, gets controls, each of which costs a pass. Left out, all do; null, none. */
  controlled?: number | null;
  /** One more control word: for the `controlled` error, or else for the first. */
  control?: string;
  /** Reads this many shared words after each error, or as many as there are. Left out, the error itself. */
  after?: number;
}

export interface TaggedWord extends Word {
  tag: Tag;
}

export interface NoisyWord extends TaggedWord {
  /** The clean word that this one is or replaces, and takes its tag from. Null for an extra word. */
  cleanWord: number | null;
}

/** By error type, state and word. An error type with no probes is absent. */
export type ProbeScores = Record<string, number[][]>;

/** All that follows from one way of taking the distance. */
export interface RepairMeasures extends Repair {
  /** By layer, then head: the gain, less the head's mean gain for the controls that the model has seen. Null if there are none. */
  specificGain: number[][] | null;
  /** By layer, then word: the Robustness Head's attention. Null where every head is masked. */
  attention: (number[] | null)[];
}

/** A grammatical change at the error's place in the clean sentence, under the noisy sentence's mask. */
export interface Control {
  /** The word that it puts in, or where it moves one. */
  text: string;
  /** The user gave it. */
  typed: boolean;
  /** By state, standardised. */
  distance: number[];
  /** The same, as published. */
  published: number[];
}

/** A token that a causal model expects. */
export interface Expected {
  /** Without the space before it. Empty for the end of the text. */
  text: string;
  probability: number;
  /** It lengthens the word before, as "s" does. */
  lengthens: boolean;
}

/** Its own measures of repair are as published. */
export interface ErrorAnalysis extends RepairMeasures {
  /** The noisy word that is measured, from 0. For a missing or extra word, the next word that both sentences share. */
  word: number;
  cleanWord: number;
  /** How many words the request moved those two on. */
  after: number;
  kind: Difference["kind"];
  /** All the words that differ. */
  span: Span;
  type: ErrorType | "other";
  cleanText: string;
  noisyText: string;
  /** The change need not be an error, as when "a" becomes "the". */
  mayBeGrammatical: boolean;
  /** The noisy word at which the probes are read: an extra word itself, and otherwise `word`. */
  probedWord: number;
  /** For each probe, the first state at which its calibrated score notices that word; null if it never does. */
  noticed: Record<string, number | null>;
  standardised: RepairMeasures;
  controls: Control[];
  /** By layer, then head. */
  headAttention: WordAttention[][];
  /** Of a causal model: the likeliest tokens at the place where the error begins. */
  expected?: Expected[];
}

/** All that a mask changes. */
export interface Measures {
  probes: ProbeScores;
  cleanProbes: ProbeScores;
  /** Over 0.5 for at most a tenth of a word's correct uses. A type whose probes are uncalibrated is absent. */
  calibratedProbes: ProbeScores;
  cleanCalibratedProbes: ProbeScores;
  errors: ErrorAnalysis[];
  /** Of a causal model: -ln p of each word, in nats. */
  surprisal?: Record<"clean" | "noisy", number[]>;
}

export interface ModelSummary {
  id: string;
  revision: string;
  precision: Precision;
  kind: TaskKind;
  source: string;
  target: string;
  layers: number;
  heads: number;
  /** The last state follows a norm that the others have not had. */
  finalNorm: boolean;
}

/** One pair of sentences, analysed. This is also what `errata analyze --json` prints. */
export interface Analysis extends Measures {
  version: typeof ANALYSIS_VERSION;
  model: ModelSummary;
  clean: string;
  noisy: string;
  mask: MaskEntry[];
  maskBoth: boolean;
  /** Absent if masked parts give zero. */
  ablation?: "mean";
  /** The noisy sentence. */
  words: NoisyWord[];
  cleanWords: TaggedWord[];
  /** The noisy sentence's token ids, special ones included. */
  ids: number[];
  probeQuality: Record<string, ProbeQuality>;
  /** What a reader should know about this input. */
  hints: string[];
  /** The same measures with no head masked. Null if none is. */
  unmasked: Measures | null;
}
