import { free } from "../../base/arrays.ts";
import { type Matrix, matrix, stack } from "../../base/matrix.ts";
import type { OnProgress } from "../../base/progress.ts";
import type { LazyTensor } from "../checkpoint/checkpoint.ts";
import type { Framed } from "../encoding.ts";
import { Encoder } from "../engine/encoder.ts";
import type { Runtime } from "../engine/runtime.ts";
import type { PackFile, WeightsFile } from "../pack/manifest.ts";
import { sizeOf } from "../pack/weights.ts";
import type { EncoderBlueprint } from "./families/family.ts";
import {
  makeTrial,
  onlyPairs,
  type PairError,
  pairErrors,
  type Trial,
  type TrialBlueprint,
  type Truth,
  truthOf,
} from "./trial.ts";
import { usedRows } from "./trial-surprisal.ts";
import { encodeLazy, rotationFor } from "./writer.ts";

// Some models turn the rounding of a few matrices into a large error. Those are found here, and stay fp32. The encoder
// runs one layer at a time, so that a large one need not fit in memory.

/** On the trial. They leave room for rarer sentences under the promised 0.02, and half a nat. */
const MOST_ERROR: PairError = { distance: 0.015, surprisal: 0.4 };
/** The matrices are ranked on this many pairs, those that 8 bits moved most. */
const WORST_PAIRS = 6;

/** A try that fails is followed by one that allows at least this much less. Halving would triple SmolLM2's list. */
const LEAST_STEP = 1.15;

/** An error as a share of what is allowed. */
const shareOf = ({ distance, surprisal }: PairError): number =>
  Math.max(distance / MOST_ERROR.distance, surprisal / MOST_ERROR.surprisal);

const largestOf = (errors: readonly PairError[]): PairError => ({
  distance: Math.max(0, ...errors.map(({ distance }) => distance)),
  surprisal: Math.max(0, ...errors.map(({ surprisal }) => surprisal)),
});

interface Subject {
  blueprint: TrialBlueprint;
  runtime: Runtime;
  onProgress?: OnProgress;
}

type IsExact = (tensor: LazyTensor) => boolean;

export interface Sensitive {
  tensors: Set<LazyTensor>;
  /** The largest that is left, at any state. */
  distanceError: number;
  /** The mean last state of the trial's words. */
  centre?: number[];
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
  const table = stage === 0 ? await usedRows(embeddings, sentences) : new Map<number, Float32Array>();
  const used = [...table.keys()];
  const rows = {
    shape: [used.length, network.width],
    read: async () => stack([...table.values()].map((values) => matrix(1, network.width, values))).data,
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
    const sequences = sentences.map(({ ids }) => ({ ids: stage === 0 ? ids.map((id) => used.indexOf(id)) : ids }));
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
  for (const stage of stagesOf(subject, "Measuring at full precision")) {
    [states] = await runStage(subject, trial.sentences, stage, [states], () => true);
    truths.push(truthOf(trial, states, stage === subject.blueprint.layers.length));
  }
  return truths;
}

/** By pair, its largest error at any state. */
async function errorsKeeping(
  subject: Subject,
  trial: Trial,
  truths: Truth[],
  kept: Set<LazyTensor>,
): Promise<PairError[]> {
  let [states, errors]: [Matrix[], PairError[]] = [[], []];
  for (const stage of stagesOf(
    subject,
    kept.size > 0 ? `Measuring again, with ${kept.size} of its matrices at full precision` : "Measuring at 8 bits",
  )) {
    [states] = await runStage(subject, trial.sentences, stage, [states], (tensor) => kept.has(tensor));
    errors = pairErrors(trial, truths[stage], states).map((error, pair) => largestOf([error, errors[pair] ?? error]));
  }
  return errors;
}

/** For each matrix, the largest share of error that rounding it alone leads to. All those versions go through the later layers together. */
async function harmOfEach(subject: Subject, trial: Trial, truths: Truth[]): Promise<Map<LazyTensor, number>> {
  const harm = new Map<LazyTensor, number>();
  let [exact, ...versions]: Matrix[][] = [[]];
  for (const stage of stagesOf(subject, "Finding the matrices that need full precision")) {
    const input = exact;
    [exact, ...versions] = await runStage(subject, trial.sentences, stage, [input, ...versions], () => true);
    for (const rounded of matricesOf(subject.blueprint, stage)) {
      versions.push(...(await runStage(subject, trial.sentences, stage, [input], (tensor) => tensor !== rounded)));
      harm.set(rounded, 0);
    }
    [...harm].forEach(([tensor, most], index) =>
      harm.set(tensor, Math.max(most, ...pairErrors(trial, truths[stage], versions[index]).map(shareOf))),
    );
  }
  return harm;
}

/** Measures 8 bits against fp32 on ordinary sentences with errors, and finds the matrices that must stay fp32. */
export async function findSensitive(subject: Subject): Promise<Sensitive> {
  const trial = await makeTrial(subject.blueprint);
  const truths = await measureTruth(subject, trial);
  const centre = truths.at(-1)!.statistics.map((column) => Number(column.centre.toPrecision(4)));
  const plain = await errorsKeeping(subject, trial, truths, new Set());
  if (shareOf(largestOf(plain)) <= 1) return { tensors: new Set(), distanceError: largestOf(plain).distance, centre };

  // By distance, since a first word that is off spoils the surprisal of any pair.
  const worst = [...plain.keys()].sort((a, b) => plain[b].distance - plain[a].distance).slice(0, WORST_PAIRS);
  const harm = await harmOfEach(subject, ...onlyPairs(trial, truths, worst));
  // Errors of different matrices add as independent noises do.
  const worth = (tensor: LazyTensor): number => harm.get(tensor)! ** 2 / sizeOf(tensor.shape);
  const ranked = [...harm.keys()].sort((a, b) => worth(b) - worth(a));
  let count = 1;
  for (let allowed = 1; ; count++) {
    while (Math.hypot(...ranked.slice(count).map((tensor) => harm.get(tensor)!)) > allowed) count++;
    const tensors = new Set(ranked.slice(0, count));
    const left = largestOf(count < ranked.length ? await errorsKeeping(subject, trial, truths, tensors) : []);
    if (shareOf(left) <= 1) return { tensors, distanceError: left.distance, centre };
    allowed /= Math.max(LEAST_STEP, shareOf(left));
  }
}
