import { tabulate } from "../../base/arrays.ts";
import { type Matrix, matrix, meanOfRows, row, rowsFrom } from "../../base/matrix.ts";
import type { Sweep } from "../encoding.ts";
import type { Network } from "../pack/manifest.ts";
import { type Anchors, UNANCHORED } from "./anchors.ts";
import { effectAt, standInFor } from "./intervention.ts";
import type { Sequence } from "./sequence.ts";
import { assignRows, type Entrant, type TokenRows } from "./token-rows.ts";

/** Low enough that softmax gives padding exactly 0, and finite so that no back end makes a NaN of it. */
export const PADDING_BIAS = -1e9;

/** Where one sequence's sweeps lie in a layer's output rows and attention rows. */
interface Place {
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
 * The index arithmetic of a batch. A layer's output is the computed tokens with no padding, then `heads` rows for
 * each subword of a swept word. The next layer takes that output as it is, and picks the tokens out of it.
 */
export class Batch {
  /** The padded length, a multiple of `lengthStep`. */
  readonly tokens: number;
  readonly sequences: readonly Sequence[];
  /** The input rows that are tokens. */
  readonly tokenRows: Int32Array;
  /** By such row, its token's place in its sentence. */
  readonly positions: number[];
  private readonly assigned: TokenRows;
  /** sentences × heads × tokens: which of the tokens' rows × heads lies at each padded position. */
  readonly layout: Int32Array;
  /** The same for keys and values, where heads share them. */
  readonly keyLayout?: Int32Array;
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
    private readonly entrants: readonly Entrant[],
    private readonly network: Network,
    { firstLayer, lengthStep, takesPast }: { firstLayer: number; lengthStep: number; takesPast: boolean },
  ) {
    const heads = (this.heads = network.heads);
    const sequences = (this.sequences = entrants.map(({ sequence }) => sequence));
    const { known, computed, rowOf } = (this.assigned = assignRows(entrants, network, firstLayer, takesPast));
    const longest = Math.max(...rowOf.map(({ length }) => length));
    const tokens = (this.tokens = Math.ceil(longest / lengthStep) * lengthStep);
    this.rowAt = new Int32Array(sequences.length * tokens);
    this.paddingBias = new Float32Array(sequences.length * tokens).fill(PADDING_BIAS);
    const tokenRows = computed.map(({ sentence, token }) => sentence * tokens + token);
    const sweepRows: number[] = [];
    const unread = new Set<number>();
    // Never empty, since GPU back ends cannot bind an empty buffer.
    const queries = [0];

    this.places = sequences.map(({ swept = [], read }, sentence) => {
      const place = { firstSweepRow: tokenRows.length + sweepRows.length, firstQuery: queries.length };
      const start = sentence * tokens;
      rowOf[sentence].forEach((inputRow, token) => {
        this.rowAt[start + token] = inputRow;
        this.paddingBias[start + token] = 0;
        if (!network.causal && read?.includes(token) === false) unread.add(inputRow);
      });
      for (const word of swept) {
        for (const token of word) for (let head = 0; head < heads; head++) sweepRows.push(start + token);
        for (let head = 0; head < heads; head++) {
          for (const token of word) queries.push((sentence * heads + head) * tokens + token);
        }
      }
      return place;
    });
    this.positions = [...known, ...computed].map(({ token }) => token);
    this.tokenRows = Int32Array.from(this.positions.keys());
    this.layout = this.layoutOf(heads);
    this.keyLayout = network.keyHeads ? this.layoutOf(network.keyHeads) : undefined;
    this.rows = Int32Array.from(tokenRows.concat(sweepRows));
    this.sweptHeads = [...tokenRows.map(() => -1), ...sweepRows.map((_, index) => index % heads)];
    this.finalRows = [...this.rows.keys()].filter((index) => !unread.has(index));
    this.queries = Int32Array.from(queries);
  }

  /** `slices` is how many heads' worth a row holds. */
  private layoutOf(slices: number): Int32Array {
    const { heads } = this;
    const layout = new Int32Array(this.rowAt.length * heads);
    this.rowAt.forEach((inputRow, position) => {
      for (let head = 0; head < heads; head++)
        layout[this.sliceAt(position, head)] = inputRow * slices + Math.floor((head * slices) / heads);
    });
    return layout;
  }

  /** What the first layer reads of the tokens that are computed. */
  input(): Matrix {
    const { computed } = this.assigned;
    const input = matrix(computed.length, this.network.width);
    computed.forEach(({ sentence, token }, index) => row(input, index).set(row(this.entrants[sentence].input, token)));
    return input;
  }

  /** One state of the tokens that earlier passes give. */
  known(state: number): Matrix {
    const { known } = this.assigned;
    const rows = matrix(known.length, this.network.width);
    known.forEach(({ sentence, token }, index) => {
      const past = this.entrants[sentence]?.past;
      if (past) row(rows, index).set(row(past.states[state], token));
    });
    return rows;
  }

  /** From anchors by token of the batch to anchors by row. A batch with anchors has no past. */
  anchorsByRow(anchors: Anchors): Anchors {
    const rows = this.assigned.rowOf.flat();
    const byRow: number[] = [];
    rows.forEach((own, token) => (byRow[own] ??= rows[anchors[token]] ?? UNANCHORED));
    return byRow;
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

  /** A sentence's rows of an output, with NaN after the last that is needed. A past gives those of its `state`. */
  rowsOf(sentence: number, output: Matrix, state: number): Matrix {
    const { known, rowOf } = this.assigned;
    const [own, { length }] = [rowOf[sentence], this.sequences[sentence].ids];
    const isOneRun = own.length === length && own[0] >= known.length && own.every((at, token) => at === own[0] + token);
    if (isOneRun) return rowsFrom(output, own[0] - known.length, length);
    const rows = matrix(length, output.columns);
    rows.data.fill(NaN, own.length * output.columns);
    own.forEach((inputRow, token) => {
      const past = known[inputRow] && this.entrants[known[inputRow].sentence].past!;
      row(rows, token).set(past ? row(past.states[state], token) : row(output, inputRow - known.length));
    });
    return rows;
  }

  sweepsOf(sentence: number, output: Matrix, attentionRows: Matrix): Sweep[] {
    const { heads } = this;
    const { ids, swept = [] } = this.sequences[sentence];
    const { firstSweepRow, firstQuery } = this.places[sentence];
    const seen = this.assigned.rowOf[sentence].length;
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
          for (let token = 0; token < seen; token++) mean[token] += values[token] / word.length;
        }
      }
      return { withoutHead, meanWithoutHead, attention };
    });
  }
}
