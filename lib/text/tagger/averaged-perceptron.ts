import type { SparseWeights } from "./perceptron.ts";
import type { CueWeights } from "./search.ts";

// Weights are stored as integers, in these parts of one update.
const WEIGHT_SCALE = 2;

/** An averaged perceptron whose weights are looked up once for a text, and then change in place. */
export class TaggerPerceptron {
  private readonly byCue = new Map<string, CueWeights>();
  /** For each weight of a row, the sum of its updates times their step, from which the average follows. */
  private readonly timed = new Map<number[], number[]>();
  private steps = 0;

  readonly weightsOf = (cue: string): CueWeights => {
    let weights = this.byCue.get(cue);
    if (!weights) this.byCue.set(cue, (weights = []));
    return weights;
  };

  /** Call it for right guesses too, since they count in the average. */
  step(): void {
    this.steps++;
  }

  update(weights: CueWeights, view: number, tag: number, change: number): void {
    const row = (weights[view] ??= []);
    let timed = this.timed.get(row);
    if (!timed) this.timed.set(row, (timed = []));
    let place = 0;
    while (place < row.length && row[place] !== tag) place += 2;
    if (place === row.length) {
      row.push(tag, 0);
      timed.push(0);
    }
    row[place + 1] += change;
    timed[place / 2] += change * this.steps;
  }

  /** The largest of the mean weights over all steps. The rest would be most of a file, and seldom decide a tag. */
  largest(count: number): SparseWeights {
    const rows: [feature: string, means: [tag: number, mean: number][]][] = [];
    for (const [cue, weights] of this.byCue) {
      weights.forEach((row, view) => rows.push([view === 0 ? cue : `${cue}\t${view}`, this.meansOf(row!)]));
    }
    const sizes = Float64Array.from(rows.flatMap(([, means]) => means.map(([, mean]) => Math.abs(mean)))).sort();
    const cutoff = sizes.at(-count - 1) ?? 0;
    const result: SparseWeights = { features: [], weights: [] };
    for (const [feature, means] of rows.sort(([a], [b]) => (a < b ? -1 : 1))) {
      const kept = means
        .filter(([, mean]) => Math.abs(mean) > cutoff && Math.round(mean) !== 0)
        .flatMap(([tag, mean]) => [tag, Math.round(mean)]);
      if (kept.length === 0) continue;
      result.features.push(feature);
      result.weights.push(kept);
    }
    return result;
  }

  private meansOf(row: number[]): [tag: number, mean: number][] {
    return this.timed.get(row)!.map((timed, i) => [row[2 * i], WEIGHT_SCALE * (row[2 * i + 1] - timed / this.steps)]);
  }
}
