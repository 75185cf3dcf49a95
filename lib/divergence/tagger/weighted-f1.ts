/** An item is predicted positive when its score is above a threshold. */
export interface Scored {
  score: number;
  positive: boolean;
}

export interface F1 {
  /** The mean of the two classes' F1, weighted by their sizes. */
  weighted: number;
  positive: number;
}

function f1Of(size: number, positives: number, predicted: number, hits: number): F1 {
  const positive = (2 * hits) / (positives + predicted || 1);
  const negative = (2 * (size - positives - predicted + hits)) / (2 * size - positives - predicted || 1);
  return { weighted: (positives * positive + (size - positives) * negative) / size, positive };
}

const countPositive = (items: readonly Scored[]): number => items.filter(({ positive }) => positive).length;

export function f1At(items: readonly Scored[], threshold: number): F1 {
  const predicted = items.filter(({ score }) => score > threshold);
  return f1Of(items.length, countPositive(items), predicted.length, countPositive(predicted));
}

/** The threshold of the highest weighted F1: midway between two scores, or past them all. */
export function bestThreshold(items: readonly Scored[]): number {
  const falling = items.toSorted((a, b) => b.score - a.score);
  const positives = countPositive(items);
  let best = { threshold: falling[0].score, f1: f1Of(items.length, positives, 0, 0).weighted };
  let hits = 0;
  falling.forEach(({ score, positive }, index) => {
    hits += Number(positive);
    const next = falling[index + 1]?.score ?? score - 1;
    const f1 = f1Of(items.length, positives, index + 1, hits).weighted;
    if (next < score && f1 > best.f1) best = { threshold: (score + next) / 2, f1 };
  });
  return best.threshold;
}
