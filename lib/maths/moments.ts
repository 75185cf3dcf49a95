import { studentT } from "./student.ts";

/**
 * Sums from which a weighted mean Σy / Σw and its interval follow, and which add up over shards. One observation can
 * stand for several values that are not independent, such as a sentence's nouns: y is their total and w their number.
 */
export type Moments = [n: number, y: number, w: number, yy: number, yw: number, ww: number];

/** A 95% interval. */
export type Interval = [low: number, high: number];

const Z = 1.959964;

export function emptyMoments(): Moments {
  return [0, 0, 0, 0, 0, 0];
}

export function observe(moments: Moments, y: number, w = 1): void {
  moments[0]++;
  moments[1] += y;
  moments[2] += w;
  moments[3] += y * y;
  moments[4] += y * w;
  moments[5] += w * w;
}

export function countOf([n]: Moments): number {
  return n;
}

export function meanOf([, y, w]: Moments): number | null {
  return w > 0 ? y / w : null;
}

/** Null with fewer than two observations. */
export function intervalOf([n, y, w, yy, yw, ww]: Moments): Interval | null {
  if (n < 2 || w <= 0) return null;
  const mean = y / w;
  const residuals = Math.max(0, yy - 2 * mean * yw + mean * mean * ww);
  const margin = (studentT(n - 1) * Math.sqrt((residuals * n) / (n - 1))) / w;
  return [mean - margin, mean + margin];
}

/** For observations of 0 or 1: Wilson's interval, which stays between them and is wide where they all agree. */
export function shareIntervalOf([n, hits]: Moments): Interval | null {
  if (n === 0) return null;
  const centre = (hits + (Z * Z) / 2) / (n + Z * Z);
  const margin = (Z * Math.sqrt((hits * (n - hits)) / n + (Z * Z) / 4)) / (n + Z * Z);
  return [centre - margin, centre + margin];
}
