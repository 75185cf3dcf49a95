import { type Matrix, matrix, row } from "../base/matrix.ts";
import { type Random, shuffled } from "../base/random.ts";
import { classProbabilities, type Confusion, detection, emptyConfusion, predictClass, type Probe } from "./probe.ts";

/** The words of a corpus at one state. */
export interface LabelledWords {
  /** words × width. */
  states: Matrix;
  labels: readonly number[];
  /** Each sentence's words are the rows `[start, end)`. */
  sentences: readonly { start: number; end: number }[];
}

/** The paper's settings. */
const TRAINING = {
  learningRate: 1e-3,
  weightDecay: 1e-4,
  batchSentences: 32,
  dropout: 0.1,
  epochs: 50,
  patience: 10,
};

export function confusionOf(probe: Probe, { states, labels }: LabelledWords): Confusion {
  const confusion = emptyConfusion(probe.weights.rows + 1);
  labels.forEach((label, word) => confusion[label][predictClass(probe, row(states, word))]++);
  return confusion;
}

/** PyTorch's Adam, with weight decay added to the gradient. The step it returns also clears the gradient. */
function adam(values: Float32Array | number[], gradient: Float64Array): (examples: number) => void {
  const [beta1, beta2, epsilon] = [0.9, 0.999, 1e-8];
  const [mean, square] = [new Float64Array(values.length), new Float64Array(values.length)];
  let steps = 0;
  return (examples) => {
    steps++;
    const [meanBias, squareBias] = [1 - beta1 ** steps, 1 - beta2 ** steps];
    for (let i = 0; i < values.length; i++) {
      const slope = gradient[i] / examples + TRAINING.weightDecay * values[i];
      mean[i] = beta1 * mean[i] + (1 - beta1) * slope;
      square[i] = beta2 * square[i] + (1 - beta2) * slope * slope;
      values[i] -= (TRAINING.learningRate * mean[i]) / meanBias / (Math.sqrt(square[i] / squareBias) + epsilon);
    }
    gradient.fill(0);
  };
}

/** A draw for each input would cost more than the training, so each word takes a random window of one long mask. */
function dropout(width: number, random: Random): (state: Float32Array) => Float32Array {
  const windows = 4096;
  const keep = 1 - TRAINING.dropout;
  const mask = Float32Array.from({ length: windows + width }, () => (random() < keep ? 1 / keep : 0));
  const dropped = new Float32Array(width);
  return (state) => {
    const offset = Math.floor(random() * windows);
    for (let i = 0; i < width; i++) dropped[i] = state[i] * mask[offset + i];
    return dropped;
  };
}

/** Minimises cross-entropy, and keeps the epoch with the best development F1. */
export function trainProbe(
  train: LabelledWords,
  development: LabelledWords,
  classes: number,
  random: Random,
  epochs: number = TRAINING.epochs,
): Probe {
  const width = train.states.columns;
  const probe: Probe = { weights: matrix(classes - 1, width), bias: new Array<number>(classes - 1).fill(0) };
  const weightGradient = new Float64Array(probe.weights.data.length);
  const biasGradient = new Float64Array(classes - 1);
  const steps = [adam(probe.weights.data, weightGradient), adam(probe.bias, biasGradient)];
  const drop = dropout(width, random);
  const probabilities = new Float64Array(classes);

  function accumulate(word: number): void {
    const input = drop(row(train.states, word));
    classProbabilities(probe, input, probabilities);
    for (let k = 0; k < classes - 1; k++) {
      const error = probabilities[k + 1] - (train.labels[word] === k + 1 ? 1 : 0);
      // Most words are plainly clean, and move nothing.
      if (Math.abs(error) < 1e-6) continue;
      for (let i = 0; i < width; i++) weightGradient[k * width + i] += error * input[i];
      biasGradient[k] += error;
    }
  }

  let best = { probe, f1: -1, epoch: 0 };
  for (let epoch = 0; epoch < epochs && epoch - best.epoch <= TRAINING.patience; epoch++) {
    const order = shuffled(train.sentences, random);
    for (let first = 0; first < order.length; first += TRAINING.batchSentences) {
      let words = 0;
      for (const { start, end } of order.slice(first, first + TRAINING.batchSentences)) {
        for (let word = start; word < end; word++) accumulate(word);
        words += end - start;
      }
      for (const step of steps) step(words);
    }
    const { f1 } = detection(confusionOf(probe, development));
    // Until a probe finds its first error, F1 is flat at 0 and says nothing of when to stop.
    if (f1 > best.f1 || best.f1 === 0) best = { probe: structuredClone(probe), f1, epoch };
  }
  return best.probe;
}
