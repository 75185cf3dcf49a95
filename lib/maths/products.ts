/** The side of a tile. Sixteen sums at a time use each loaded value four times. */
const TILE = 4;

const tilesFor = (columns: number): number => Math.ceil(columns / TILE);

/** The symmetric matrix ZᵀZ in float64, summed over the rows of Z. Only the tiles on and above the diagonal are kept. */
export class Products {
  readonly data: Float64Array;
  private readonly tiles: number;

  constructor(readonly columns: number) {
    const tiles = (this.tiles = tilesFor(columns));
    this.data = new Float64Array(((tiles * (tiles + 1)) / 2) * TILE * TILE);
  }

  at(i: number, j: number): number {
    if (i > j) return this.at(j, i);
    const [down, across] = [i >> 2, j >> 2];
    const tile = down * this.tiles - ((down * (down + 1)) >> 1) + across;
    return this.data[tile * TILE * TILE + (i & 3) * TILE + (j & 3)];
  }

  /** Adds `rows` rows of Z. */
  add(rows: number, valueAt: (row: number, column: number) => number): void {
    // By tile, then row, then column, so that the kernel reads straight ahead.
    const strips = new Float64Array(this.tiles * rows * TILE);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < this.columns; column++) {
        strips[((column >> 2) * rows + row) * TILE + (column & 3)] = valueAt(row, column);
      }
    }
    const length = rows * TILE;
    let into = 0;
    for (let down = 0; down < this.tiles; down++) {
      for (let across = down; across < this.tiles; across++, into += TILE * TILE) {
        addTile(this.data, into, strips, down * length, across * length, length);
      }
    }
  }
}

// prettier-ignore
function addTile(sums: Float64Array, into: number, strips: Float64Array, a: number, b: number, length: number): void {
  let s00 = 0, s01 = 0, s02 = 0, s03 = 0, s10 = 0, s11 = 0, s12 = 0, s13 = 0;
  let s20 = 0, s21 = 0, s22 = 0, s23 = 0, s30 = 0, s31 = 0, s32 = 0, s33 = 0;
  for (const end = a + length; a < end; a += TILE, b += TILE) {
    const b0 = strips[b], b1 = strips[b + 1], b2 = strips[b + 2], b3 = strips[b + 3];
    const a0 = strips[a], a1 = strips[a + 1], a2 = strips[a + 2], a3 = strips[a + 3];
    s00 += a0 * b0; s01 += a0 * b1; s02 += a0 * b2; s03 += a0 * b3;
    s10 += a1 * b0; s11 += a1 * b1; s12 += a1 * b2; s13 += a1 * b3;
    s20 += a2 * b0; s21 += a2 * b1; s22 += a2 * b2; s23 += a2 * b3;
    s30 += a3 * b0; s31 += a3 * b1; s32 += a3 * b2; s33 += a3 * b3;
  }
  sums[into] += s00; sums[into + 1] += s01; sums[into + 2] += s02; sums[into + 3] += s03;
  sums[into + 4] += s10; sums[into + 5] += s11; sums[into + 6] += s12; sums[into + 7] += s13;
  sums[into + 8] += s20; sums[into + 9] += s21; sums[into + 10] += s22; sums[into + 11] += s23;
  sums[into + 12] += s30; sums[into + 13] += s31; sums[into + 14] += s32; sums[into + 15] += s33;
}
