/**
 * Rotates each run of `size` values, a power of two, by the Hadamard matrix, in place. A large value is spread over its
 * run. Lengths and dot products stay as they were, and doing it twice changes nothing.
 */
export function rotate(values: Float32Array, size: number): void {
  const run = new Float64Array(size);
  const norm = 1 / Math.sqrt(size);
  for (let start = 0; start < values.length; start += size) {
    for (let i = 0; i < size; i++) run[i] = values[start + i];
    for (let half = 1; half < size; half *= 2) {
      for (let group = 0; group < size; group += 2 * half) {
        for (let i = group; i < group + half; i++) {
          const first = run[i];
          run[i] = first + run[i + half];
          run[i + half] = first - run[i + half];
        }
      }
    }
    for (let i = 0; i < size; i++) values[start + i] = run[i] * norm;
  }
}

/** size × size: the matrix that `rotate` multiplies by. */
export function rotationMatrix(size: number): Float32Array {
  const matrix = new Float32Array(size * size);
  for (let i = 0; i < size; i++) matrix[i * size + i] = 1;
  rotate(matrix, size);
  return matrix;
}
