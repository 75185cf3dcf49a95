/** 1 - CKA for a single word, with the hidden dimensions as observations: 1 - r². */
export function wordDistance(a: Float32Array, b: Float32Array): number {
  const n = a.length;
  let sumA = 0;
  let sumB = 0;
  let sumAA = 0;
  let sumBB = 0;
  let sumAB = 0;
  for (let i = 0; i < n; i++) {
    sumA += a[i];
    sumB += b[i];
    sumAA += a[i] * a[i];
    sumBB += b[i] * b[i];
    sumAB += a[i] * b[i];
  }
  const covariance = sumAB - (sumA * sumB) / n;
  const variances = (sumAA - (sumA * sumA) / n) * (sumBB - (sumB * sumB) / n);
  // A constant vector correlates with nothing.
  return variances > 0 ? Math.max(0, 1 - (covariance * covariance) / variances) : 1;
}
