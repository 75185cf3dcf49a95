/** A step of the way from a hypothesis to its reference. `extra` is a token of the first alone, `missing` of the second. */
export type Edit = "same" | "other" | "extra" | "missing";

/** As in tercom, only cells this near the diagonal are filled. */
const BAND = 25;
const FAR = 2 ** 30;

/** The edit distances from any order of one hypothesis's tokens to its reference. */
export class EditTable {
  private readonly costs: Int32Array;
  private readonly columns: number;
  private hypothesis: readonly number[] = [];

  constructor(
    length: number,
    private readonly reference: readonly number[],
  ) {
    this.columns = reference.length + 1;
    this.costs = new Int32Array((length + 1) * this.columns).fill(FAR);
    for (let column = 0; column < this.columns; column++) this.costs[column] = column;
  }

  /** The rows for a start that it shares with the last hypothesis are kept. */
  distance(hypothesis: readonly number[]): number {
    const { costs, columns, reference } = this;
    const slope = reference.length / hypothesis.length;
    const band = slope > 2 * BAND ? Math.ceil(slope / 2 + BAND) : BAND;
    let row = 1;
    while (row <= hypothesis.length && hypothesis[row - 1] === this.hypothesis[row - 1]) row++;
    for (; row <= hypothesis.length; row++) {
      const middle = Math.floor(row * slope);
      const end = row === hypothesis.length ? columns : Math.min(columns, middle + band);
      for (let column = Math.max(0, middle - band); column < end; column++) {
        const [at, above] = [row * columns + column, (row - 1) * columns + column];
        const differs = hypothesis[row - 1] === reference[column - 1] ? 0 : 1;
        costs[at] = column
          ? Math.min(costs[above - 1] + differs, costs[above] + 1, costs[at - 1] + 1)
          : costs[above] + 1;
      }
    }
    this.hypothesis = hypothesis;
    return costs[costs.length - 1];
  }

  /** Of the cheapest ways, the one that tercom prefers. */
  path(hypothesis: readonly number[]): Edit[] {
    this.distance(hypothesis);
    const { costs, columns, reference } = this;
    const edits: Edit[] = [];
    for (let [row, column] = [hypothesis.length, reference.length]; row + column > 0;) {
      const at = row * columns + column;
      const same = hypothesis[row - 1] === reference[column - 1];
      const paired = row > 0 && column > 0 && costs[at] === costs[at - columns - 1] + (same ? 0 : 1);
      const extra = row > 0 && costs[at] === costs[at - columns] + 1;
      edits.push(paired ? (same ? "same" : "other") : extra ? "extra" : "missing");
      if (paired || extra) row--;
      if (paired || !extra) column--;
    }
    return edits.reverse();
  }
}
