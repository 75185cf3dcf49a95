import { mapValues, sum, tabulate } from "../base/arrays.ts";
import { stack } from "../base/matrix.ts";
import type { OnProgress } from "../base/progress.ts";
import { seededRandom } from "../base/random.ts";
import { fewestUses } from "../maths/threshold.ts";
import { type LabelledWords, trainProbe } from "../maths/train-probe.ts";
import type { Framed } from "../model/encoding.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import { planCalibration } from "./calibration-plan.ts";
import { falseAlarmsOf } from "./calibration.ts";
import type { Example } from "./examples.ts";
import { byThreshold } from "./fit-calibration.ts";
import { encodeToStore, stateBytes } from "./state-store.ts";
import { labelsOf, makeExamples, type ProbeTraining, wordStatesOf } from "./train.ts";
import type { Marked } from "./uses.ts";

/** What training one drawn error type will take, on this machine. */
export interface Estimate {
  /** Of the stages that `trainProbes` reports, in order: encoding, training, encoding again, calibrating. */
  seconds: number[];
  /** The most that the state store will hold. */
  bytes: number;
  /** Whether any word or kind has the held-out uses that a threshold needs. If none has, the probes flag nothing. */
  canFlag: boolean;
}

/** How fast a model encodes here, with some of its words to time a probe on. */
export interface Trial {
  secondsAToken: number;
  examples: Example[];
  states: LabelledWords["states"];
}

const TRIAL_SECONDS = 2;
/** One of the encoder's batches. */
const TRIAL_TOKENS = 500;
/** Too many for a processor's cache, as a corpus's are. */
const TIMED_WORDS = 6000;
const TIMED_EPOCHS = 3;
/** Calibration goes over each use about as often as this many epochs go over a word. */
const CALIBRATION_PASSES = 6;

const tokensOf = (sentences: readonly Framed[]): number => sum(sentences.map(({ ids }) => ids.length));
const wordsOf = (examples: readonly Example[]): number => sum(examples.map(({ labels }) => labels.length));
const usesOf = (sentences: readonly Marked[]): Marked["uses"] => sentences.flatMap(({ uses }) => uses);

function clocked<T>(work: () => T): [result: T, seconds: number] {
  const start = performance.now();
  return [work(), (performance.now() - start) / 1000];
}

/** Encodes and stores batches of sentences of the usual length for a few seconds. */
export async function runTrial(setup: TranslatingSetup, training: ProbeTraining): Promise<Trial> {
  const { layers, width } = setup.model.manifest.network;
  const { train } = training.splits;
  const sample = {
    ...training,
    splits: { ...training.splits, train: { ...train, entries: train.entries.slice(0, 200) } },
  };
  const byLength = makeExamples(setup, training.types[0], "train", sample).sort((a, b) => a.ids.length - b.ids.length);
  const longer = byLength.slice(byLength.length >> 1);
  const batch = longer.filter((_, index) => index === 0 || tokensOf(longer.slice(0, index + 1)) <= TRIAL_TOKENS);
  const store = training.stateStore(layers + 1, width);
  const encode = (): Promise<void> => encodeToStore(store, setup, batch, wordStatesOf, () => {});
  try {
    // The first batch also fetches embeddings and compiles code.
    await encode();
    const states = store.read(layers);
    const start = performance.now();
    let [rounds, seconds] = [0, 0];
    for (; seconds < TRIAL_SECONDS && rounds < 20; rounds++, seconds = (performance.now() - start) / 1000)
      await encode();
    return { secondsAToken: seconds / rounds / tokensOf(batch), examples: batch, states };
  } finally {
    store.remove();
  }
}

/** For one word of one epoch. */
function timeTraining({ examples, states }: Trial, classes: number): number {
  const repeated = (times: number): LabelledWords => ({
    ...labelsOf(tabulate(times, () => examples).flat()),
    states: stack(tabulate(times, () => states)),
  });
  const times = Math.ceil(TIMED_WORDS / states.rows);
  const [train, development] = [repeated(times), repeated(Math.ceil(times / 8))];
  const run = (epochs: number): unknown => trainProbe(train, development, classes, seededRandom(1), epochs);
  run(1);
  return clocked(() => run(TIMED_EPOCHS))[1] / TIMED_EPOCHS / train.labels.length;
}

/** Prepares the type's sentences as training will, and so throws what it would. Early stopping can only shorten the time. */
export function estimateType(
  setup: TranslatingSetup,
  training: ProbeTraining & { epochs: number },
  type: string,
  trial: Trial,
): Estimate {
  const states = setup.model.manifest.network.layers + 1;
  const [examples, making] = clocked(() =>
    mapValues(training.splits, (_, split) => makeExamples(setup, type, split, training)),
  );
  const [plan, planning] = clocked(() => planCalibration(setup, { ...training, types: [type] }));
  const [all, marked] = [Object.values(examples).flat(), Object.values(plan).flat()];
  const aWord = timeTraining(trial, 2);
  const classes = probeRuleOf(type).classes ?? 2;
  const heldOut = usesOf(plan.heldOut);
  const sizes = [...byThreshold(heldOut, heldOut).values()].map(({ length }) => length);
  return {
    seconds: [
      making + tokensOf(all) * trial.secondsAToken,
      states * training.epochs * wordsOf(examples.train) * (classes === 2 ? aWord : timeTraining(trial, classes)),
      planning + tokensOf(marked) * trial.secondsAToken,
      states * CALIBRATION_PASSES * usesOf(marked).length * aWord,
    ],
    bytes: Math.max(wordsOf(all), usesOf(marked).length) * stateBytes(setup.model),
    canFlag: sizes.some((size) => size >= fewestUses(falseAlarmsOf(type))),
  };
}

/** Turns the progress of one type's training into how many of its estimated seconds are done. */
export function inEstimatedSeconds({ seconds }: Estimate, tell: (done: number) => void): OnProgress {
  const stages: string[] = [];
  return ({ stage, done, total }) => {
    if (!stages.includes(stage)) stages.push(stage);
    const place = stages.indexOf(stage);
    tell(sum(seconds.slice(0, place)) + (seconds[place] * done) / total);
  };
}
