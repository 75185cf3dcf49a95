import { type Matrix, meanOfRows, row } from "../base/matrix.ts";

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
  /** heads × width: the state of the word's last subword at the layer's output, with each head zeroed in turn. */
  withoutHead: Matrix;
  /** The same for the mean of its subwords. */
  meanWithoutHead: Matrix;
  /** heads × tokens: the mean over the word's subwords. */
  attention: Matrix;
}

/** What the parts of one layer gave, a row a token. */
export interface PartOutputs {
  /** The heads side by side, before the output projection. */
  heads: Matrix;
  feedForward: Matrix;
}

/** One pass over one sentence. */
export interface Encoding {
  /** By state, tokens × width. */
  states: Matrix[];
  /** By layer, then by swept word. */
  sweeps: Sweep[][];
  /** By layer, if they were asked for. */
  parts?: PartOutputs[];
}

/** A sentence together with its pass. */
export interface Encoded extends Framed, Encoding {}

/** As published, a word's representation is the state of its last subword. */
export function lastToken({ wordTokens }: Framed, word: number): number {
  return wordTokens[word][wordTokens[word].length - 1];
}

/** The mean of a word's subwords at one state. */
export function wordMean({ states, wordTokens }: Encoded, word: number, state: number): Float32Array {
  return meanOfRows(states[state], wordTokens[word]);
}

export function wordState(sentence: Encoded, word: number, state: number): Float32Array {
  return row(sentence.states[state], lastToken(sentence, word));
}
