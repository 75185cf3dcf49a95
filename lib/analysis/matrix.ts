/** Row-major. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

export function matrix(rows: number, columns: number, data: Float32Array = new Float32Array(rows * columns)): Matrix {
  return { rows, columns, data };
}

/** A view, not a copy. */
export function row({ columns, data }: Matrix, index: number): Float32Array {
  return data.subarray(index * columns, (index + 1) * columns);
}

/** A view of `count` rows, not a copy. */
export function rowsFrom({ columns, data }: Matrix, first: number, count: number): Matrix {
  return matrix(count, columns, data.subarray(first * columns, (first + count) * columns));
}

export function stack(parts: readonly Matrix[]): Matrix {
  const result = matrix(
    parts.reduce((rows, part) => rows + part.rows, 0),
    parts[0].columns,
  );
  let offset = 0;
  for (const { data } of parts) {
    result.data.set(data, offset);
    offset += data.length;
  }
  return result;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}
