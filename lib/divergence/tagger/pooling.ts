import { tabulate } from "../../base/arrays.ts";
import { dot, type Matrix, row } from "../../base/matrix.ts";

/** The mean of some rows, or of all. */
export function meanRow(
  states: Matrix,
  rows: readonly number[] = tabulate(states.rows, (index) => index),
): Float32Array {
  const mean = new Float32Array(states.columns);
  for (const index of rows) {
    const values = row(states, index);
    for (let i = 0; i < mean.length; i++) mean[i] += values[i] / rows.length;
  }
  return mean;
}

/** Of each vector of `rows` with each of `columns`. */
export function cosines(rows: readonly Float32Array[], columns: readonly Float32Array[]): number[][] {
  const [rowNorms, columnNorms] = [rows, columns].map((all) => all.map((vector) => Math.sqrt(dot(vector, vector))));
  return rows.map((a, i) => columns.map((b, j) => dot(a, b) / (rowNorms[i] * columnNorms[j] || 1)));
}

export function cosine(a: Float32Array, b: Float32Array): number {
  return cosines([a], [b])[0][0];
}
