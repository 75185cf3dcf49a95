import { setImmediate } from "node:timers/promises";
import { wordState } from "../../sentence/measures/heads.ts";
import { matrix, stack } from "../../base/matrix.ts";
import { detection } from "../../maths/probe.ts";
import { confusionOf, type LabelledWords, trainProbe } from "../../maths/train-probe.ts";
import { type LabelledTexts, wordOnlyConfusion } from "../../maths/word-only.ts";
import { mapValues } from "../../base/arrays.ts";
import { encodeByLength } from "../../model/engine/by-length.ts";
import { UserError } from "../../base/errors.ts";
import { ERROR_NAMES, PROBE_CLASSES, type ProbeType } from "../../noise/error-types.ts";
import { type Example, exampleOf, type NumberedEntry } from "../examples.ts";
import { type ProbeFile, PROBES_VERSION, type StoredProbes, storeProbe } from "../probe-file.ts";
import type { OnProgress } from "../../base/progress.ts";
import { seededRandom } from "../../base/random.ts";
import type { Setup } from "../../sentence/analyzer.ts";
import { GREEDY, type TranslatingSetup } from "../../model/translate/translating.ts";
import { calibrateProbes } from "./calibrate-probes.ts";
import { attackSplits, recordOf, SPLITS } from "./probe-splits.ts";
import { StateFiles } from "./state-files.ts";

type SplitName = (typeof SPLITS)[number];

export interface Split extends Omit<ProbeFile["corpora"]["train"], "sentences"> {
  entries: NumberedEntry[];
}

export interface ProbeTraining {
  splits: Record<SplitName, Split>;
  types: readonly ProbeType[];
  seed: number;
  /** At most; the paper's 50 if left out. */
  epochs?: number;
  /** For MORPHEUS; 1 if left out. */
  beams?: number;
  onProgress?: OnProgress;
  onSkipped?: (corpus: string, line: number, reason: string) => void;
}

/** How many sentences are encoded before their states go to disk. */
const CHUNK = 256;

function labelsOf(examples: Example[]): LabelledTexts & Omit<LabelledWords, "states"> {
  let end = 0;
  return {
    texts: examples.flatMap(({ texts }) => texts),
    labels: examples.flatMap(({ labels }) => labels),
    sentences: examples.map(({ labels }) => ({ start: end, end: (end += labels.length) })),
  };
}

function makeExamples(setup: Setup, type: ProbeType, split: SplitName, training: ProbeTraining): Example[] {
  const { name, entries } = training.splits[split];
  const examples = entries.flatMap((numbered) => {
    try {
      return [exampleOf(numbered, type, training.seed, setup)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      training.onSkipped?.(name, numbered.entry.line, error.message);
      return [];
    }
  });
  if (!examples.some(({ labels }) => labels.some(Boolean))) {
    throw new UserError(
      `The ${split} sentences of ${name} give no ${ERROR_NAMES[type]} error. Give more text, or other types with --error.`,
    );
  }
  return examples;
}

async function encodeTo(
  files: StateFiles,
  setup: Setup,
  examples: Example[],
  onDone: (n: number) => void,
): Promise<void> {
  const { encoder } = setup.model;
  const { layers, width } = encoder.network;
  for (let first = 0; first < examples.length; first += CHUNK) {
    const chunk = examples.slice(first, first + CHUNK);
    const encoded = (await encodeByLength(encoder, chunk)).map((encoding, index) => ({ ...chunk[index], ...encoding }));
    for (let state = 0; state <= layers; state++) {
      const words = encoded.flatMap((sentence) => sentence.texts.map((_, word) => wordState(sentence, word, state)));
      files.append(state, stack(words.map((values) => matrix(1, width, values))));
    }
    onDone(chunk.length);
  }
}

async function trainType(
  setup: Setup,
  type: ProbeType,
  examples: Record<SplitName, Example[]>,
  { seed, epochs, onProgress }: ProbeTraining,
): Promise<StoredProbes> {
  const { layers, width } = setup.model.manifest.network;
  const classes = PROBE_CLASSES[type];
  const labelled = mapValues(examples, labelsOf);
  const files = mapValues(examples, () => new StateFiles(layers + 1, width));
  try {
    const total = Object.values(examples).flat().length;
    let done = 0;
    for (const split of SPLITS) {
      await encodeTo(files[split], setup, examples[split], (sentences) =>
        onProgress?.({
          stage: `Encoding ${ERROR_NAMES[type]} errors`,
          done: (done += sentences),
          total,
          unit: "items",
        }),
      );
    }

    const result: StoredProbes = {
      states: [],
      f1: [],
      wordOnlyF1: detection(wordOnlyConfusion(labelled.train, labelled.test, classes)).f1,
      testErrors: labelled.test.labels.filter(Boolean).length,
    };
    const stage = `Training ${ERROR_NAMES[type]} probes`;
    for (let state = 0; state <= layers; state++) {
      const words = (split: SplitName): LabelledWords => ({ ...labelled[split], states: files[split].read(state) });
      const probe = trainProbe(
        words("train"),
        words("development"),
        classes,
        seededRandom(seed, type, "probe", state),
        epochs,
      );
      result.states.push(storeProbe(probe));
      result.f1.push(detection(confusionOf(probe, words("test"))).f1);
      onProgress?.({ stage, done: state + 1, total: layers + 1, unit: "items" });
      // Lets Ctrl-C through.
      await setImmediate();
    }
    return result;
  } finally {
    for (const split of SPLITS) files[split].remove();
  }
}

/** Trains the paper's probe and a calibrated one for each error type and state, on the model as it is loaded. */
export async function trainProbes(setup: TranslatingSetup, request: ProbeTraining): Promise<ProbeFile> {
  const { types, beams = GREEDY } = request;
  const splits = types.includes("morpheus") ? await attackSplits(setup, request) : request.splits;
  const training = { ...request, splits };
  const { id, revision } = setup.model.manifest;
  // All first, so that a corpus which lacks one type is refused before any training.
  const examples = types.map((type) => mapValues(splits, (_, split) => makeExamples(setup, type, split, training)));
  const probes: ProbeFile["probes"] = {};
  for (const [index, type] of types.entries()) probes[type] = await trainType(setup, type, examples[index], training);
  if (probes.morpheus) probes.morpheus.beams = beams;
  const file: ProbeFile = {
    version: PROBES_VERSION,
    model: id,
    revision,
    ...setup.direction,
    ...recordOf(setup, training),
    probes,
  };
  // Sentences that cannot be used have been reported already.
  return calibrateProbes(setup, file, { ...training, onSkipped: undefined });
}
