import type { OnProgress } from "../progress.ts";
import { seededRandom, shuffled, type Random } from "../random.ts";
import { bestIndex, featuresAt, spellingOf } from "./tagger-features.ts";
import type { Tagger, TaggerWeights } from "./tagger.ts";
import { TAGS, type Tag, type TaggedWords } from "./tags.ts";

export interface TaggerTraining {
  epochs?: number;
  seed?: number;
  onProgress?: OnProgress;
}

const DEFAULT_EPOCHS = 8;
// Hiding features at random teaches the suffixes and contexts that an unknown word has to rely on.
const FEATURE_DROPOUT = 0.2;
// Weights are stored as integers, in these parts of one update.
const WEIGHT_SCALE = 4;
// Only the largest weights are kept. The rest would be most of the file, and seldom decide a tag.
const MAX_WEIGHTS = 150_000;

/** An averaged perceptron (Collins 2002). */
class Perceptron {
  /** By feature and tag: the weight, and the sum of its updates times their step, from which the average follows. */
  private readonly rows = new Map<string, { weights: Float64Array; timed: Float64Array }>();
  private readonly scores = new Float64Array(TAGS.length);
  private step = 0;

  /** Guesses, learns from a wrong guess, and returns the guess. */
  learn(features: string[], truth: Tag): Tag {
    this.step++;
    this.scores.fill(0);
    for (const feature of features) {
      const row = this.rows.get(feature);
      if (row) for (let tag = 0; tag < TAGS.length; tag++) this.scores[tag] += row.weights[tag];
    }
    const guess = TAGS[bestIndex(this.scores)];
    if (guess !== truth) {
      for (const feature of features) {
        this.update(feature, truth, 1);
        this.update(feature, guess, -1);
      }
    }
    return guess;
  }

  /** By feature, in alphabetical order, each tag's mean weight over all steps. */
  averaged(): [string, Int32Array][] {
    return [...this.rows]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([feature, { weights, timed }]) => [
        feature,
        Int32Array.from(weights, (weight, tag) => Math.round(WEIGHT_SCALE * (weight - timed[tag] / this.step))),
      ]);
  }

  private update(feature: string, tag: Tag, change: number): void {
    let row = this.rows.get(feature);
    if (!row) {
      row = { weights: new Float64Array(TAGS.length), timed: new Float64Array(TAGS.length) };
      this.rows.set(feature, row);
    }
    row.weights[TAGS.indexOf(tag)] += change;
    row.timed[TAGS.indexOf(tag)] += change * this.step;
  }
}

/**
 * Each sentence comes in one or more splittings (our words, the treebank's tokens), and the epochs take them in turn,
 * so that one tagger knows both "don't" and "do", "n't".
 */
export function trainTagger(sentences: TaggedWords[][], options: TaggerTraining = {}): TaggerWeights {
  const { epochs = DEFAULT_EPOCHS, seed = 1, onProgress } = options;
  const random = seededRandom("tagger", seed);
  const perceptron = new Perceptron();
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const splittings of shuffled(sentences, random)) {
      learnSentence(perceptron, splittings[epoch % splittings.length], random);
    }
    onProgress?.({ stage: "Training the tagger", done: epoch + 1, total: epochs, unit: "items" });
  }
  return pruned(perceptron.averaged());
}

function pruned(rows: [string, Int32Array][]): TaggerWeights {
  const sizes = Int32Array.from(
    rows.flatMap(([, row]) => [...row.filter(Boolean)]),
    Math.abs,
  ).sort();
  const cutoff = sizes.at(-MAX_WEIGHTS - 1) ?? 0;
  const result: TaggerWeights = { features: [], weights: [] };
  for (const [feature, row] of rows) {
    const kept = [...row.entries()].filter(([, weight]) => Math.abs(weight) > cutoff).flat();
    if (kept.length === 0) continue;
    result.features.push(feature);
    result.weights.push(kept);
  }
  return result;
}

function learnSentence(perceptron: Perceptron, { words, tags }: TaggedWords, random: Random): void {
  const spellings = words.map(spellingOf);
  // The history is the tagger's own guesses, as it will be in use.
  const guesses: Tag[] = [];
  tags.forEach((truth, index) => {
    const features = featuresAt(spellings, index, guesses).filter(() => random() >= FEATURE_DROPOUT);
    guesses.push(perceptron.learn(features, truth));
  });
}

export function taggingAccuracy(tag: Tagger["tag"], sentences: TaggedWords[]): number {
  const hits = sentences.flatMap(({ words, tags }) => tag(words).map((guess, index) => guess === tags[index]));
  return hits.filter(Boolean).length / hits.length;
}
