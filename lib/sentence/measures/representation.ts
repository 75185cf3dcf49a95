import { type Matrix, row } from "../../base/matrix.ts";
import { type Encoded, type Sweep, wordMean, wordState } from "../../model/encoding.ts";

/** Of the words of ordinary text, states × width. */
export interface WordStatistics {
  means: Matrix;
  deviations: Matrix;
}

/** What stands for a word wherever a distance is taken. */
export interface Representation {
  of(sentence: Encoded, word: number, state: number): Float32Array;
  /** A swept word at its layer's output, with one head zeroed. Heads count from 0 here. */
  without(sweep: Sweep, head: number, layer: number): Float32Array;
}

/** The paper's: the state of the last subword, as it is. */
export const AS_PUBLISHED: Representation = {
  of: wordState,
  without: ({ withoutHead }, head) => row(withoutHead, head),
};

/** The mean of the subwords, less what all words share, with every dimension on one scale. */
export function standardisedBy({ means, deviations }: WordStatistics): Representation {
  function standardise(values: Float32Array, state: number): Float32Array {
    const [mean, deviation] = [row(means, state), row(deviations, state)];
    const result = new Float32Array(values.length);
    for (let i = 0; i < result.length; i++) result[i] = (values[i] - mean[i]) / deviation[i];
    return result;
  }
  return {
    of: (sentence, word, state) => standardise(wordMean(sentence, word, state), state),
    without: ({ meanWithoutHead }, head, layer) => standardise(row(meanWithoutHead, head), layer),
  };
}
