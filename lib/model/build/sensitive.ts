import { free } from "../../base/arrays.ts";
import { type Matrix, matrix, stack } from "../../base/matrix.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { LazyTensor } from "../checkpoint/checkpoint.ts";
import type { Framed } from "../encoding.ts";
import { Encoder } from "../engine/encoder.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { PackFile, WeightsFile } from "../pack/manifest.ts";
import { sizeOf } from "../pack/weights.ts";
import type { EncoderBlueprint, TextBlueprint } from "./families/family.ts";
import { makeTrial, onlyPairs, pairErrors, type Trial, type Truth, truthOf } from "./trial.ts";
import { encodeLazy, rotationFor } from "./writer.ts";

// Some models turn the rounding of a few matrices into a large error. Those are found here, and stay fp32. The encoder
// runs one layer at a time, so that a large one need not fit in memory.

/** On the trial. It leaves room for rarer sentences under the promised 0.02. */
const MOST_ERROR = 0.015;
/** The matrices are ranked on this many pairs, those that 8 bits moved most. */
const WORST_PAIRS = 6;

interface Subject {
  blueprint: TextBlueprint & EncoderBlueprint;
  runtime: Runtime;
  onProgress?: OnProgress;
}

type IsExact = (tensor: LazyTensor) => boolean;

export interface Sensitive {
  tensors: Set<LazyTensor>;
  /** The largest that is left, at any state. */
  distanceError: number;
}

/** Stage 0 is the embedding, and the others are the layers. */
function matricesOf({ embeddings, layers }: EncoderBlueprint, stage: number): LazyTensor[] {
  return (stage === 0 ? [embeddings] : Object.values(layers[stage - 1])).filter(({ shape }) => rotationFor(shape));
}

/** Takes the sentences through one stage. Each of `inputs` is a version of their states, and stage 0 has one, which is empty. */
async function runStage(
  { blueprint, runtime }: Subject,
  sentences: readonly Framed[],
  stage: number,
  inputs: readonly Matrix[][],
  isExact: IsExact,
): Promise<Matrix[][]> {
  const { network, embeddings, positions, layers } = blueprint;
  const held = new Map<PackFile, Uint8Array>();
  async function hold(lazy: Record<string, LazyTensor>, exact: IsExact): Promise<WeightsFile> {
    const { bytes, tensors } = await encodeLazy(lazy, exact);
    const file = { sha256: "", bytes: bytes.length, tensors };
    held.set(file, bytes);
    return file;
  }
  // Only the rows of the table that the sentences use are read, in the order in which they are stored.
  const used = [...new Set(sentences.flatMap(({ ids }) => ids))].sort((a, b) => a - b);
  const rowOf = async (id: number): Promise<Matrix> =>
    matrix(1, network.width, await embeddings.read(id * network.width, network.width));
  const rows = {
    shape: [used.length, network.width],
    read: async () => stack(await Promise.all(used.map(rowOf))).data,
  };
  const pack = {
    network,
    embeddings: {
      rowsPerFile: used.length,
      files: stage === 0 ? [await hold({ rows }, () => isExact(embeddings))] : [],
    },
    positions: await hold(positions, () => true),
    layers: stage === 0 ? [] : [await hold(layers[stage - 1], isExact)],
  };
  const encoder = await Encoder.load(pack, async (file) => held.get(file)!, runtime);
  try {
    const sequences = sentences.map(({ ids }) => ({ ids: ids.map((id) => used.indexOf(id)) }));
    const outputs: Matrix[][] = [];
    for (const states of inputs) {
      const encodings = await encoder.encode(
        sequences,
        states.map((state) => ({ states: [state], sweeps: [] })),
      );
      outputs.push(encodings.map(({ states }) => states.at(-1)!));
    }
    return outputs;
  } finally {
    await encoder.release();
    held.forEach(free);
  }
}

/** Yields each stage, and reports it when it is done. */
function* stagesOf({ blueprint, onProgress }: Subject, name: string): Generator<number> {
  for (let stage = 0, total = blueprint.layers.length + 1; stage < total; stage++) {
    yield stage;
    onProgress?.({ stage: name, done: stage + 1, total, unit: "items" });
  }
}

/** By state, the words' statistics and the distances at fp32. */
async function measureTruth(subject: Subject, trial: Trial): Promise<Truth[]> {
  const truths: Truth[] = [];
  let states: Matrix[] = [];
  for (const stage of stagesOf(subject, "Measuring at fp32")) {
    [states] = await runStage(subject, trial.sentences, stage, [states], () => true);
    truths.push(truthOf(trial, states));
  }
  return truths;
}

/** By pair, its largest error at any state. */
async function errorsKeeping(
  subject: Subject,
  trial: Trial,
  truths: Truth[],
  kept: Set<LazyTensor>,
): Promise<number[]> {
  let [states, errors]: [Matrix[], number[]] = [[], []];
  for (const stage of stagesOf(subject, kept.size > 0 ? `Keeping ${kept.size} at fp32` : "Measuring at 8 bits")) {
    [states] = await runStage(subject, trial.sentences, stage, [states], (tensor) => kept.has(tensor));
    errors = pairErrors(trial, truths[stage], states).map((error, pair) => Math.max(error, errors[pair] ?? 0));
  }
  return errors;
}

/** For each matrix, the largest error that rounding it alone leads to. All those versions go through the later layers together. */
async function harmOfEach(subject: Subject, trial: Trial, truths: Truth[]): Promise<Map<LazyTensor, number>> {
  const harm = new Map<LazyTensor, number>();
  let [exact, ...versions]: Matrix[][] = [[]];
  for (const stage of stagesOf(subject, "Finding the sensitive matrices")) {
    const input = exact;
    [exact, ...versions] = await runStage(subject, trial.sentences, stage, [input, ...versions], () => true);
    for (const rounded of matricesOf(subject.blueprint, stage)) {
      versions.push(...(await runStage(subject, trial.sentences, stage, [input], (tensor) => tensor !== rounded)));
      harm.set(rounded, 0);
    }
    [...harm].forEach(([tensor, most], index) =>
      harm.set(tensor, Math.max(most, ...pairErrors(trial, truths[stage], versions[index]))),
    );
  }
  return harm;
}

/** Measures 8 bits against fp32 on ordinary sentences with errors, and finds the matrices that must stay fp32. */
export async function findSensitive(subject: Subject): Promise<Sensitive> {
  const trial = await makeTrial(subject.blueprint);
  const truths = await measureTruth(subject, trial);
  const plain = await errorsKeeping(subject, trial, truths, new Set());
  if (Math.max(...plain) <= MOST_ERROR) return { tensors: new Set(), distanceError: Math.max(...plain) };

  const worst = [...plain.keys()].sort((a, b) => plain[b] - plain[a]).slice(0, WORST_PAIRS);
  const harm = await harmOfEach(subject, ...onlyPairs(trial, truths, worst));
  // Errors of different matrices add as independent noises do.
  const worth = (tensor: LazyTensor): number => harm.get(tensor)! ** 2 / sizeOf(tensor.shape);
  const ranked = [...harm.keys()].sort((a, b) => worth(b) - worth(a));
  let count = 1;
  for (let allowed = MOST_ERROR; ; allowed /= 2, count++) {
    while (Math.hypot(...ranked.slice(count).map((tensor) => harm.get(tensor)!)) > allowed) count++;
    const tensors = new Set(ranked.slice(0, count));
    const distanceError =
      count < ranked.length ? Math.max(...(await errorsKeeping(subject, trial, truths, tensors))) : 0;
    if (distanceError <= MOST_ERROR) return { tensors, distanceError };
  }
}
