import { sum, tabulate } from "../../base/arrays.ts";
import { type Matrix, matrix, meanOfRows, row, rowsFrom } from "../../base/matrix.ts";
import type { Sweep } from "../encoding.ts";
import type { Network } from "../pack/manifest.ts";
import { effectAt, standInFor } from "./intervention.ts";
import type { Sequence } from "./sequence.ts";

/** Low enough that softmax gives padding exactly 0, and finite so that no back end makes a NaN of it. */
export const PADDING_BIAS = -1e9;

/** Where one sequence lies in a layer's output rows and attention rows. */
interface Place {
  firstRow: number;
  firstSweepRow: number;
  firstQuery: number;
}

/** What a layer is told of each row that it computes. A matrix has one row for all where nothing is done to any. */
export interface WantedRows {
  /** Its input row. */
  rows: Int32Array;
  /** By head, where its context lies, and whether it is kept. */
  contexts: Int32Array;
  keep: Float32Array;
  injected: Matrix;
  /** The same for the feed-forward block. */
  keepBlock: Matrix;
  injectedBlock: Matrix;
}

/**
 * The index arithmetic of a batch. A layer's output is every sentence's tokens with no padding, then `heads` rows for
 * each subword of a swept word. The next layer takes that output as it is, and picks the tokens out of it.
 */
export class Batch {
  /** The padded length, a multiple of `lengthStep`. */
  readonly tokens: number;
  /** The input rows that are tokens. */
  readonly tokenRows: Int32Array;
  /** sentences × heads × tokens: which of the tokens' rows × heads lies at each padded position. */
  readonly layout: Int32Array;
  /** sentences × tokens: the input row at each padded position. */
  private readonly rowAt: Int32Array;
  /** sentences × tokens. */
  readonly paddingBias: Float32Array;
  /** The rows to return of the attention, flattened to (sentences · heads · tokens) × tokens. */
  readonly queries: Int32Array;
  /** The padded position that each output row is computed at. */
  private readonly rows: Int32Array;
  /** The output rows that the last layer must compute. No layer follows to attend to the others. */
  private readonly finalRows: number[];
  /** By output row, the head that the sweep takes from it, from 0. It is -1 for a token's own row. */
  private readonly sweptHeads: number[];
  private readonly places: Place[];
  private readonly heads: number;

  constructor(
    readonly sequences: readonly Sequence[],
    private readonly network: Pick<Network, "heads" | "headSize" | "width">,
    lengthStep = 1,
  ) {
    const heads = (this.heads = network.heads);
    const longest = Math.max(...sequences.map(({ ids }) => ids.length));
    const tokens = (this.tokens = Math.ceil(longest / lengthStep) * lengthStep);
    this.rowAt = new Int32Array(sequences.length * tokens);
    this.paddingBias = new Float32Array(sequences.length * tokens).fill(PADDING_BIAS);
    const tokenCount = sum(sequences.map(({ ids }) => ids.length));
    const tokenRows: number[] = [];
    const sweepRows: number[] = [];
    const unread = new Set<number>();
    // Never empty, since GPU back ends cannot bind an empty buffer.
    const queries = [0];

    this.places = sequences.map(({ ids, swept = [], read }, sentence) => {
      const place = {
        firstRow: tokenRows.length,
        firstSweepRow: tokenCount + sweepRows.length,
        firstQuery: queries.length,
      };
      const start = sentence * tokens;
      for (let position = start; position < start + ids.length; position++) {
        this.rowAt[position] = tokenRows.push(position) - 1;
        this.paddingBias[position] = 0;
        if (read?.includes(position - start) === false) unread.add(this.rowAt[position]);
      }
      for (const word of swept) {
        for (const token of word) for (let head = 0; head < heads; head++) sweepRows.push(start + token);
        for (let head = 0; head < heads; head++) {
          for (const token of word) queries.push((sentence * heads + head) * tokens + token);
        }
      }
      return place;
    });
    this.tokenRows = Int32Array.from(tokenRows.keys());
    this.layout = new Int32Array(sequences.length * heads * tokens);
    this.rowAt.forEach((inputRow, position) => {
      for (let head = 0; head < heads; head++) this.layout[this.sliceAt(position, head)] = inputRow * heads + head;
    });
    this.rows = Int32Array.from(tokenRows.concat(sweepRows));
    this.sweptHeads = [...tokenRows.map(() => -1), ...sweepRows.map((_, index) => index % heads)];
    this.finalRows = [...this.rows.keys()].filter((index) => !unread.has(index));
    this.queries = Int32Array.from(queries);
  }

  wanted(layer: number, isLast: boolean): WantedRows {
    const { heads, headSize, width } = this.network;
    const indices = isLast ? this.finalRows : [...this.rows.keys()];
    const effects = this.sequences.map((sequence) => effectAt(sequence, layer, heads));
    const rowsIf = (needed: boolean): number => (needed ? indices.length : 1);
    const injects = effects.some(({ means, patch }) => means ?? patch);
    const [contexts, keep] = [new Int32Array(indices.length * heads), new Float32Array(indices.length * heads)];
    const [injected, injectedBlock] = [heads * headSize, width].map((columns) => matrix(rowsIf(injects), columns));
    const keepBlock = matrix(rowsIf(injects || effects.some((effect) => effect.keep[heads] === 0)), 1);

    indices.forEach((index, place) => {
      const position = this.rows[index];
      const [effect, token] = [effects[Math.floor(position / this.tokens)], position % this.tokens];
      for (let head = 0; head < heads; head++) {
        contexts[place * heads + head] = this.sliceAt(position, head);
        if (head === this.sweptHeads[index]) continue;
        const standIn = standInFor(effect, head, token);
        if (standIn)
          row(injected, place).set(standIn.subarray(head * headSize, (head + 1) * headSize), head * headSize);
        else keep[place * heads + head] = effect.keep[head];
      }
      const standIn = standInFor(effect, heads, token);
      if (standIn) row(injectedBlock, place).set(standIn);
      else if (place < keepBlock.rows) keepBlock.data[place] = effect.keep[heads];
    });
    const rows = Int32Array.from(indices, (index) => this.rowAt[this.rows[index]]);
    return { rows, contexts, keep, injected, keepBlock, injectedBlock };
  }

  /** From a position among sentences × tokens to one among sentences × heads × tokens. */
  private sliceAt(position: number, head: number): number {
    const token = position % this.tokens;
    return (position - token) * this.heads + head * this.tokens + token;
  }

  /** The last layer's output, with NaN in the rows that it left out. */
  withUnreadRows(computed: Matrix): Matrix {
    if (this.finalRows.length === this.rows.length) return computed;
    const output = matrix(this.rows.length, computed.columns);
    output.data.fill(NaN);
    this.finalRows.forEach((index, place) => row(output, index).set(row(computed, place)));
    return output;
  }

  statesOf(sentence: number, output: Matrix): Matrix {
    return rowsFrom(output, this.places[sentence].firstRow, this.sequences[sentence].ids.length);
  }

  sweepsOf(sentence: number, output: Matrix, attentionRows: Matrix): Sweep[] {
    const { heads } = this;
    const { ids, swept = [] } = this.sequences[sentence];
    const { firstSweepRow, firstQuery } = this.places[sentence];
    let [query, nextRow] = [firstQuery, firstSweepRow];
    return swept.map((word) => {
      const firstRows = tabulate(word.length, (subword) => nextRow + subword * heads);
      nextRow += word.length * heads;
      const withoutHead = rowsFrom(output, firstRows.at(-1)!, heads);
      const meanWithoutHead = word.length > 1 ? matrix(heads, output.columns) : withoutHead;
      const attention = matrix(heads, ids.length);
      for (let head = 0; head < heads; head++) {
        const subwords = firstRows.map((first) => first + head);
        if (word.length > 1) row(meanWithoutHead, head).set(meanOfRows(output, subwords));
        const mean = row(attention, head);
        for (let subword = 0; subword < word.length; subword++) {
          const values = row(attentionRows, query++);
          for (let token = 0; token < mean.length; token++) mean[token] += values[token] / word.length;
        }
      }
      return { withoutHead, meanWithoutHead, attention };
    });
  }
}
