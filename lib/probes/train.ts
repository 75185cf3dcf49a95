import { mapValues } from "../base/arrays.ts";
import { theOption, UserError } from "../base/errors.ts";
import { letEventsIn } from "../base/progress.ts";
import { seededRandom, shuffled } from "../base/random.ts";
import type { NumberedEntry } from "../corpus/chunks.ts";
import type { StudyCorpus } from "../corpus/corpus.ts";
import { cleanTextOf } from "../corpus/entry.ts";
import { detection } from "../maths/probe.ts";
import { confusionOf, type LabelledWords, trainProbe } from "../maths/train-probe.ts";
import { type LabelledTexts, wordOnlyConfusion } from "../maths/word-only.ts";
import { type Encoded, wordState } from "../model/encoding.ts";
import { GREEDY, type TranslatingSetup } from "../model/translate/translating.ts";
import { withSearches } from "../noise/corpus-errors.ts";
import { isSearched, typeTitle } from "../noise/error-types.ts";
import { distinctNames, namedTypes, resolveTypes } from "../noise/own-types.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import type { Language } from "../text/languages.ts";
import { splitWords, textsOf } from "../text/words.ts";
import { calibrateProbes, recordOf } from "./calibrate.ts";
import type { CalibrationRequest, Split } from "./calibration-plan.ts";
import { type Example, exampleOf } from "./examples.ts";
import { type ProbeFile, PROBES_VERSION, type StoredProbes, storeProbe } from "./probe-file.ts";
import { encodeToStore } from "./state-store.ts";

const SPLITS = ["train", "development", "test"] as const;
/** Training holds one state of every word in memory: about 1 GB at this size for the default model. */
export const MAX_TRAINING_SENTENCES = 20_000;
const MIN_SENTENCES = 20;
const HELD_OUT_SHARE = 0.1;

type SplitName = (typeof SPLITS)[number];

export interface ProbeTraining extends CalibrationRequest {
  /** At most; the paper's 50 if left out. */
  epochs?: number;
  /** For a searched type; 1 if left out. */
  beams?: number;
}

export interface SplitOptions extends Pick<ProbeTraining, "seed" | "onSkipped"> {
  /** The most sentences to take from each corpus. */
  limit?: number;
  /** So many training sentences after the limit make up the correct uses that a common word lacks for a threshold. */
  reserve?: number;
  /** Leaves out longer sentences. A MORPHEUS search costs about the square of the length. */
  maxWords?: number;
  language?: Language;
}

/** Reads the three sets. One that is left out is a tenth of `train`. */
export async function readSplits(
  corpora: { train: StudyCorpus } & Partial<Record<SplitName, StudyCorpus>>,
  { limit = Infinity, reserve = 0, maxWords, language, seed, onSkipped }: SplitOptions,
): Promise<ProbeTraining["splits"]> {
  async function read(corpus: StudyCorpus, most = limit): Promise<Split> {
    const { name, sha256, reference } = corpus;
    const entries: NumberedEntry[] = [];
    for await (const entry of corpus.entries()) {
      if (entry.kind === "skipped") onSkipped?.(name, entry.line, entry.reason);
      else if (!maxWords || splitWords(cleanTextOf(entry), language).length <= maxWords)
        entries.push({ entry, ordinal: entries.length + 1 });
      if (entries.length > MAX_TRAINING_SENTENCES) {
        throw new UserError(
          `${name} has ${corpus.count ?? "more"} sentences; probes take at most ${MAX_TRAINING_SENTENCES}. Use ${theOption("limit")}.`,
        );
      }
      if (entries.length >= most) break;
    }
    return { name, sha256, maxWords, reference, entries };
  }
  const all = await read(corpora.train, Math.max(limit, Math.min(limit + reserve, MAX_TRAINING_SENTENCES)));
  const further = all.entries.splice(limit);
  if (all.entries.length < MIN_SENTENCES) {
    throw new UserError(`${all.name} gives ${all.entries.length} sentences; probes need at least ${MIN_SENTENCES}.`);
  }
  const remaining = shuffled(all.entries, seededRandom(seed, "split"));
  const heldOut = (): Split => ({
    ...all,
    name: `a tenth of ${all.name}`,
    entries: remaining.splice(0, Math.round(all.entries.length * HELD_OUT_SHARE)),
  });
  return {
    development: corpora.development ? await read(corpora.development) : heldOut(),
    test: corpora.test ? await read(corpora.test) : heldOut(),
    train: { ...all, entries: remaining, reserve: further.length > 0 ? further : undefined },
  };
}

export function labelsOf(examples: Example[]): LabelledTexts & Omit<LabelledWords, "states"> {
  let end = 0;
  return {
    texts: examples.flatMap(({ words }) => textsOf(words)),
    labels: examples.flatMap(({ labels }) => labels),
    sentences: examples.map(({ labels }) => ({ start: end, end: (end += labels.length) })),
  };
}

export function makeExamples(
  setup: TranslatingSetup,
  type: string,
  split: SplitName,
  training: ProbeTraining,
): Example[] {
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
      `The ${split} sentences of ${name} give no ${typeTitle(type)} error. Give more text, or other types with ${theOption("errors")}.`,
    );
  }
  return examples;
}

/** By state, each word as the paper's probes read it. */
export function wordStatesOf(sentence: Encoded): Float32Array[][] {
  return sentence.states.map((_, state) => sentence.wordTokens.map((_, word) => wordState(sentence, word, state)));
}

async function trainType(
  setup: TranslatingSetup,
  type: string,
  examples: Record<SplitName, Example[]>,
  { seed, epochs, stateStore, onProgress }: ProbeTraining,
): Promise<StoredProbes> {
  const { layers, width } = setup.model.manifest.network;
  const classes = probeRuleOf(type).classes ?? 2;
  const labelled = mapValues(examples, labelsOf);
  const files = mapValues(examples, () => stateStore(layers + 1, width));
  try {
    const total = Object.values(examples).flat().length;
    let done = 0;
    const onDone = (sentences: number): void =>
      onProgress?.({ stage: `Encoding ${typeTitle(type)} errors`, done: (done += sentences), total, unit: "items" });
    for (const split of SPLITS) await encodeToStore(files[split], setup, examples[split], wordStatesOf, onDone);

    const result: StoredProbes = {
      states: [],
      f1: [],
      wordOnlyF1: detection(wordOnlyConfusion(labelled.train, labelled.test, classes)).f1,
      testErrors: labelled.test.labels.filter(Boolean).length,
    };
    const stage = `Training ${typeTitle(type)} probes`;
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
      await letEventsIn();
    }
    return result;
  } finally {
    for (const split of SPLITS) files[split].remove();
  }
}

/** The types that were asked for, as we or the corpus spell them. */
export function typesIn({ types, splits }: Pick<ProbeTraining, "types" | "splits">): string[] {
  const named = Object.values(splits).flatMap(({ entries }) => entries.flatMap(({ entry }) => namedTypes(entry)));
  const counts = new Map<string, number>();
  for (const name of named) counts.set(name, (counts.get(name) ?? 0) + 1);
  return resolveTypes(types, splits.train.name, distinctNames(counts));
}

/** Trains the paper's probe and a calibrated one for each error type and state, on the model as it is loaded. */
export async function trainProbes(setup: TranslatingSetup, request: ProbeTraining): Promise<ProbeFile> {
  const { beams = GREEDY } = request;
  const types = typesIn(request);
  // All three sets are searched side by side.
  const all = SPLITS.flatMap((split) => request.splits[split].entries);
  let done = 0;
  const onDone = (): void =>
    request.onProgress?.({ stage: "Attacking", done: ++done, total: all.length, unit: "items" });
  const searched = await withSearches(setup, all, types, { beams, onDone });
  const splits = { ...request.splits };
  for (const split of SPLITS)
    splits[split] = { ...splits[split], entries: searched.splice(0, splits[split].entries.length) };
  const training = { ...request, types, splits };
  const { id, revision } = setup.model.manifest;
  // All first, so that a corpus which lacks one type is refused before any training.
  const examples = types.map((type) => mapValues(splits, (_, split) => makeExamples(setup, type, split, training)));
  const probes: ProbeFile["probes"] = {};
  for (const [index, type] of types.entries()) probes[type] = await trainType(setup, type, examples[index], training);
  for (const type of types.filter(isSearched)) probes[type]!.beams = beams;
  const file: ProbeFile = {
    version: PROBES_VERSION,
    model: id,
    revision,
    ...setup.task,
    ...recordOf(setup, training),
    probes,
  };
  // Sentences that cannot be used have been reported already.
  return calibrateProbes(setup, file, { ...training, onSkipped: undefined });
}
