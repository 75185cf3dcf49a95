import type { Matrix } from "./matrix.ts";

/** A sentence as the model reads it. */
export interface Framed {
  /** With the special tokens before and after the sentence. */
  ids: number[];
  /** How many special tokens come first. */
  prefixLength: number;
  /** Each word's positions in `ids`. */
  wordTokens: number[][];
  /** The words that hold characters which the vocabulary lacks. */
  unknownWords: number[];
}

/** What one layer did at one word. */
export interface Sweep {
  /** heads × width: the word's state at the layer's output, with each head zeroed in turn. */
  withoutHead: Matrix;
  /** heads × tokens: the mean over the word's subwords. */
  attention: Matrix;
}

/** One pass over one sentence. */
export interface Encoding {
  /** By state, tokens × width. */
  states: Matrix[];
  /** By layer, then by swept word. */
  sweeps: Sweep[][];
}

/** A sentence together with its pass. */
export interface Encoded extends Framed, Encoding {}

/** A word's representation is the state of its last subword. */
export function lastToken({ wordTokens }: Framed, word: number): number {
  return wordTokens[word][wordTokens[word].length - 1];
}
