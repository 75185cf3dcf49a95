import { type Matrix, row } from "../../base/matrix.ts";

/** T5's bucket for a key `offset` tokens after its query: exact when near, logarithmic when far, one half a side. */
export function relativeBucket(offset: number, buckets: number, maxDistance: number): number {
  const half = buckets / 2;
  const exact = half / 2;
  const distance = Math.abs(offset);
  // The nudge keeps a distance that lies exactly on a bucket's edge, such as 64, from rounding down.
  const far = exact + Math.floor((Math.log(distance / exact) / Math.log(maxDistance / exact)) * exact + 1e-9);
  return (offset > 0 ? half : 0) + (distance < exact ? distance : Math.min(far, half - 1));
}

/** heads × tokens × tokens, from a table of buckets × heads. */
export function positionBias(table: Matrix, tokens: number, maxDistance: number): Float32Array {
  const bias = new Float32Array(table.columns * tokens * tokens);
  const byOffset = Array.from({ length: 2 * tokens - 1 }, (_, index) =>
    row(table, relativeBucket(index - tokens + 1, table.rows, maxDistance)),
  );
  for (let head = 0; head < table.columns; head++) {
    const values = Float32Array.from(byOffset, (heads) => heads[head]);
    for (let query = 0; query < tokens; query++) {
      bias.set(values.subarray(tokens - 1 - query, 2 * tokens - 1 - query), (head * tokens + query) * tokens);
    }
  }
  return bias;
}
