type Nested = number | null | ArrayLike<Nested>;

function flatten(values: Nested): number[] {
  return typeof values === "number" || values === null ? [values ?? NaN] : Array.from(values).flatMap(flatten);
}

/** The largest difference between two arrays of any depth. NaN, which fails any bound, if their sizes differ. */
export function largestDifference(actual: Nested, expected: Nested): number {
  const [a, b] = [flatten(actual), flatten(expected)];
  if (a.length !== b.length || a.length === 0) return NaN;
  return a.reduce((largest, value, index) => Math.max(largest, Math.abs(value - b[index])), 0);
}
