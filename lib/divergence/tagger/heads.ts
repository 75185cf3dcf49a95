import { mapValues, mean, sum, tabulate } from "../../base/arrays.ts";
import { dot, matrix, row } from "../../base/matrix.ts";
import type { WeightsFile } from "../../model/pack/manifest.ts";
import { decodeWeights, sizeOf } from "../../model/pack/weights.ts";
import { alignmentFeatures, FEATURES_A_LAYER } from "./alignment-features.ts";
import type { TaggerSettings } from "./manifest.ts";
import { cosine, cosines } from "./pooling.ts";

// The tagger's heads, as training/errata_training/divergence/heads.py trains them.

const [CONTENT, HIDDEN] = [8, 32];
const DILATIONS = [1, 2, 4];
const TAPS = [-1, 0, 1];

/** What the encoder made of one side. */
export interface Reading {
  /** By layer, then word. */
  words: Float32Array[][];
  embedding: Float32Array;
}

/** Higher is more divergent. */
export interface Logits {
  pair: number;
  /** The source's, then the target's. */
  words: number[][];
}

type LinearMap = (input: Float32Array) => Float32Array;
export type Heads = (sides: Reading[]) => Logits;

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));
const relu = (value: number): number => Math.max(0, value);

/** The shape of each `NAME.weight`. Its `NAME.bias` has the first of those lengths. */
export function headShapes({ version, form, layers }: TaggerSettings, width: number): Record<string, number[]> {
  if (form === "joined") return { word: [1, width], pair: [1, width] };
  return {
    content: [CONTENT, width],
    input: [HIDDEN, layers.length * FEATURES_A_LAYER + 2 + CONTENT],
    ...Object.fromEntries(DILATIONS.map((_, index) => [`context.${index}`, [HIDDEN, HIDDEN, TAPS.length]])),
    word: [1, HIDDEN],
    pair: [1, HIDDEN + 3],
    ...(version > 1 && { peak: [1, 1] }),
  };
}

function joinedLogits(maps: Record<string, LinearMap>, sides: Reading[]): Logits {
  return {
    pair: maps.pair(sides[0].embedding)[0],
    words: sides.map(({ words }) => words[0].map((state) => maps.word(state)[0])),
  };
}

/** Adds a convolution along the sentence to each word's values. */
function withContext(words: Float32Array[], convolution: LinearMap, dilation: number): Float32Array[] {
  const window = new Float32Array(HIDDEN * TAPS.length);
  return words.map((own, word) => {
    TAPS.forEach((offset, tap) => {
      const neighbour = words[word + offset * dilation] as Float32Array | undefined;
      for (let i = 0; i < HIDDEN; i++) window[i * TAPS.length + tap] = neighbour ? neighbour[i] : 0;
    });
    return convolution(window).map((value, i) => own[i] + relu(value));
  });
}

function alignedLogits(maps: Record<string, LinearMap>, sides: Reading[]): Logits {
  const [source, target] = sides;
  const similarity = cosine(source.embedding, target.embedding);
  const features = source.words.map((words, layer) => alignmentFeatures(cosines(words, target.words[layer])));
  const hidden = sides.map(({ words: [states] }, side) => {
    const lengthRatio = Math.log(states.length / sides[1 - side].words[0].length);
    const inputs = states.map((state, word) => {
      const matches = features.flatMap((layer) => layer[side][word]);
      return maps.input(Float32Array.of(...matches, similarity, lengthRatio, ...maps.content(state).map(Math.tanh)));
    });
    return DILATIONS.reduce<Float32Array[]>(
      (words, dilation, index) => withContext(words, maps[`context.${index}`], dilation),
      inputs.map((values) => values.map(relu)),
    );
  });

  const words = hidden.map((side) => side.map((values) => maps.word(values)[0]));
  const [all, shares] = [hidden.flat(), words.flat().map(sigmoid)];
  const pooled = tabulate(HIDDEN, (i) => mean(all.map((values) => values[i])));
  const [spread] = maps.pair(Float32Array.of(...pooled, mean(shares), Math.log1p(sum(shares)), similarity));
  const [peak] = maps.peak?.(Float32Array.of(Math.log(sum(words.flat().map(Math.exp))))) ?? [0];
  return { pair: spread + peak, words };
}

export function loadHeads(form: TaggerSettings["form"], { tensors }: WeightsFile, file: Uint8Array): Heads {
  const values = mapValues(tensors, (tensor) => {
    const weights = matrix(tensor.shape[0], sizeOf(tensor.shape.slice(1)));
    decodeWeights(file, tensor, 0, weights.data);
    return weights;
  });
  const maps: Record<string, LinearMap> = {};
  for (const name of new Set(Object.keys(tensors).map((tensor) => tensor.replace(/\.\w+$/, "")))) {
    const [weight, bias] = [values[`${name}.weight`], values[`${name}.bias`].data];
    const rows = tabulate(weight.rows, (index) => row(weight, index));
    maps[name] = (input) => bias.map((offset, index) => offset + dot(rows[index], input));
  }
  return (sides) => (form === "joined" ? joinedLogits : alignedLogits)(maps, sides);
}
