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

/** Of a single row, a view. */
export function meanOfRows(source: Matrix, indices: readonly number[]): Float32Array {
  if (indices.length === 1) return row(source, indices[0]);
  const mean = new Float32Array(source.columns);
  for (const index of indices) {
    const values = row(source, index);
    for (let i = 0; i < mean.length; i++) mean[i] += values[i] / indices.length;
  }
  return mean;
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
  // Four sums, so that an addition need not wait for the one before.
  let [first, second, third, fourth] = [0, 0, 0, 0];
  let i = 0;
  for (; i + 3 < a.length; i += 4) {
    first += a[i] * b[i];
    second += a[i + 1] * b[i + 1];
    third += a[i + 2] * b[i + 2];
    fourth += a[i + 3] * b[i + 3];
  }
  for (; i < a.length; i++) first += a[i] * b[i];
  return first + second + third + fourth;
}
