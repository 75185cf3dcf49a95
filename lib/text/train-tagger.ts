import type { OnProgress } from "../progress.ts";
import { seededRandom, shuffled, type Random } from "../random.ts";
import { Perceptron, type SparseWeights } from "./perceptron.ts";
import { bestIndex, featuresAt, spellingOf } from "./tagger-features.ts";
import type { Tagger } from "./tagger.ts";
import { TAGS, type Tag, type TaggedWords } from "./tags.ts";

export interface TaggerTraining {
  epochs?: number;
  seed?: number;
  onProgress?: OnProgress;
}

const DEFAULT_EPOCHS = 8;
// Hiding features at random teaches the suffixes and contexts that an unknown word has to rely on.
const FEATURE_DROPOUT = 0.2;
const MAX_WEIGHTS = 150_000;

/**
 * Each sentence comes in one or more splittings (our words, the treebank's tokens), and the epochs take them in turn,
 * so that one tagger knows both "don't" and "do", "n't".
 */
export function trainTagger(sentences: TaggedWords[][], options: TaggerTraining = {}): SparseWeights {
  const { epochs = DEFAULT_EPOCHS, seed = 1, onProgress } = options;
  const random = seededRandom("tagger", seed);
  const perceptron = new Perceptron(TAGS.length);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const splittings of shuffled(sentences, random)) {
      learnSentence(perceptron, splittings[epoch % splittings.length], random);
    }
    onProgress?.({ stage: "Training the tagger", done: epoch + 1, total: epochs, unit: "items" });
  }
  return perceptron.largest(MAX_WEIGHTS);
}

function learnSentence(perceptron: Perceptron, { words, tags }: TaggedWords, random: Random): void {
  const spellings = words.map(spellingOf);
  // The history is the tagger's own guesses, as it will be in use.
  const guesses: Tag[] = [];
  tags.forEach((truth, index) => {
    const features = featuresAt(spellings, index, guesses).filter(() => random() >= FEATURE_DROPOUT);
    const guess = bestIndex(perceptron.score(features));
    perceptron.learn(features, TAGS.indexOf(truth), guess);
    guesses.push(TAGS[guess]);
  });
}

export function taggingAccuracy(tag: Tagger["tag"], sentences: TaggedWords[]): number {
  const hits = sentences.flatMap(({ words, tags }) => tag(words).map((guess, index) => guess === tags[index]));
  return hits.filter(Boolean).length / hits.length;
}
