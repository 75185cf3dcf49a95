import { z } from "zod";

/** `weights[i]` belongs to `features[i]`, and alternates a class's index with that class's weight. */
export const sparseWeights = z
  .object({ features: z.array(z.string()), weights: z.array(z.array(z.number())) })
  .refine((file) => file.features.length === file.weights.length, {
    path: ["weights"],
    error: "not one row for each feature",
  });

export type SparseWeights = z.infer<typeof sparseWeights>;

/** Each class's score. The array is reused by the next call. */
export type Scorer = (features: string[]) => Float64Array;

// Weights are stored as integers, in these parts of one update.
const WEIGHT_SCALE = 4;

export function scorerOf({ features, weights }: SparseWeights, classes: number): Scorer {
  const weightsOf = new Map(features.map((feature, index) => [feature, weights[index]]));
  const scores = new Float64Array(classes);
  return (present) => {
    scores.fill(0);
    for (const feature of present) {
      const row = weightsOf.get(feature);
      if (row) for (let i = 0; i < row.length; i += 2) scores[row[i]] += row[i + 1];
    }
    return scores;
  };
}

/** An averaged perceptron (Collins 2002). */
export class Perceptron {
  /** By feature and class: the weight, and the sum of its updates times their step, from which the average follows. */
  private readonly rows = new Map<string, { weights: Float64Array; timed: Float64Array }>();
  private readonly scores: Float64Array;
  private step = 0;

  constructor(private readonly classes: number) {
    this.scores = new Float64Array(classes);
  }

  readonly score: Scorer = (features) => {
    this.scores.fill(0);
    for (const feature of features) {
      const row = this.rows.get(feature);
      if (row) for (let index = 0; index < this.classes; index++) this.scores[index] += row.weights[index];
    }
    return this.scores;
  };

  /** Call it for right guesses too, since they count in the average. */
  learn(features: string[], truth: number, guess: number): void {
    this.step++;
    if (guess === truth) return;
    for (const feature of features) {
      this.update(feature, truth, 1);
      this.update(feature, guess, -1);
    }
  }

  /** The largest of the mean weights over all steps. The rest would be most of a file, and seldom decide a class. */
  largest(count: number): SparseWeights {
    const rows = this.averaged();
    const sizes = Int32Array.from(
      rows.flatMap(([, row]) => [...row.filter(Boolean)]),
      Math.abs,
    ).sort();
    const cutoff = sizes.at(-count - 1) ?? 0;
    const result: SparseWeights = { features: [], weights: [] };
    for (const [feature, row] of rows) {
      const kept = [...row.entries()].filter(([, weight]) => Math.abs(weight) > cutoff).flat();
      if (kept.length === 0) continue;
      result.features.push(feature);
      result.weights.push(kept);
    }
    return result;
  }

  private averaged(): [string, Int32Array][] {
    return [...this.rows]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([feature, { weights, timed }]) => [
        feature,
        Int32Array.from(weights, (weight, index) => Math.round(WEIGHT_SCALE * (weight - timed[index] / this.step))),
      ]);
  }

  private update(feature: string, index: number, change: number): void {
    let row = this.rows.get(feature);
    if (!row) {
      row = { weights: new Float64Array(this.classes), timed: new Float64Array(this.classes) };
      this.rows.set(feature, row);
    }
    row.weights[index] += change;
    row.timed[index] += change * this.step;
  }
}
