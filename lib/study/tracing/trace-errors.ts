import { tabulate } from "../../base/arrays.ts";
import { UserError } from "../../base/errors.ts";
import { listening } from "../../base/progress.ts";
import type { Intervention } from "../../model/engine/intervention.ts";
import { partsOf } from "../../model/mask.ts";
import { frameText } from "../../model/model.ts";
import { checkHasOutput } from "../../model/task.ts";
import { translateAll, type TranslatingSetup, translatorOf } from "../../model/translate/translating.ts";
import { applyEdits } from "../../text/edit.ts";
import type { Tag } from "../../text/tags.ts";
import { Comparer } from "../../tracing/comparer.ts";
import { type Aligned, alignWith } from "../../tracing/counterparts.ts";
import { allButWord, instead, knockOut, patching } from "../../tracing/experiments.ts";
import { PairTracer } from "../../tracing/pair-tracer.ts";
import { alongSentence, alongTranslation, type Readout } from "../../tracing/readout.ts";
import type { Pass, Plan, PlannedError, Trial } from "../plan.ts";

/** One error's damage, and what each experiment leaves of it. */
export interface TracedError {
  damage: number;
  control: number | null;
  /** The error word's place, and each word's tag. An extra word has none. */
  word: number;
  tags: (Tag | null)[];
  /** By state, then word. */
  patched: number[][];
  /** By state, with all patched but a replaced word. */
  alone: number[] | null;
  /** By layer, each head and then the feed-forward block. */
  knockedOut: number[][];
}

/** What gives the readouts of sentences: along their greedy translations by the unmasked model, or along themselves. */
export async function loadReadouts(
  setup: TranslatingSetup,
): Promise<(sentences: readonly Pass[], signal?: AbortSignal) => Promise<Readout[]>> {
  const { manifest, predictor } = setup.model;
  checkHasOutput(manifest);
  if (predictor) {
    const comparing = await predictor.comparing();
    return async (sentences) => sentences.map(({ ids }) => alongSentence(comparing, ids.length));
  }
  const forcing = await translatorOf(setup).forcing();
  return async (sentences, signal) => {
    const requests = sentences.map(({ text }) => ({ text }));
    return (await translateAll(setup, requests, { signal })).map(({ ids }) => alongTranslation(forcing, ids));
  };
}

/** A signal stops a comparer between two runs. */
export async function comparersFor(
  setup: TranslatingSetup,
  sentences: readonly Pass[],
  signal?: AbortSignal,
): Promise<Comparer[]> {
  const readouts = await (await loadReadouts(setup))(sentences, signal);
  return readouts.map((readout) => new Comparer(readout, listening(signal)));
}

/** The clean sentence with this error and no other. Null for a change of several words among other errors. */
export function withOnly(setup: TranslatingSetup, clean: Pass, { noisy }: Trial, error: PlannedError): Aligned | null {
  const whole = alignWith(clean, noisy);
  if (whole.differences.length === 1) return whole;
  if (!error.edit) return null;
  try {
    const text = applyEdits(clean, [error.edit]);
    const alone = alignWith(clean, frameText(setup, text));
    return alone.differences.length === 1 ? alone : null;
  } catch (cause) {
    if (cause instanceof UserError) return null;
    throw cause;
  }
}

async function traceError(tracer: PairTracer, clean: Pass, error: PlannedError, heads: number): Promise<TracedError> {
  const { baseline: base, damage } = tracer;
  const { cleanOf, differences, states } = base.noisy;
  const [{ kind, noisy: measured }] = differences;
  const word = kind === "extra" ? cleanOf.indexOf(null) : measured;
  const [[control = null], alone, ...results] = await tracer.runAll([
    error.control ? [instead(base, alignWith(clean, error.control))] : [],
    kind === "replaced" ? states.map((_, state) => allButWord(base, { state, word })) : [],
    ...states.map((_, state) => cleanOf.map((_, each) => patching(base, { state, word: each }))),
    ...tabulate(states.length - 1, (layer) => partsOf(layer + 1, heads).map((part) => knockOut(base, [part]))),
  ]);
  return {
    ...{ damage, word, control },
    tags: cleanOf.map((cleanWord) => (cleanWord === null ? null : clean.tags[cleanWord])),
    alone: alone.length > 0 ? alone : null,
    patched: results.splice(0, states.length),
    knockedOut: results,
  };
}

/** Traces each error alone, since the damage belongs to a sentence and a study reports on errors. */
export async function tracePlan(
  setup: TranslatingSetup,
  { clean, trials }: Plan,
  intervention: Intervention,
  signal?: AbortSignal,
): Promise<Map<PlannedError, TracedError>> {
  const traced = new Map<PlannedError, TracedError>();
  if (trials.every(({ errors }) => errors.length === 0)) return traced;
  const [comparer] = await comparersFor(setup, [clean], signal);
  for (const trial of trials) {
    for (const error of trial.errors) {
      const noisy = withOnly(setup, clean, trial, error);
      if (!noisy) continue;
      const tracer = await PairTracer.begin(comparer, clean, noisy, intervention);
      traced.set(error, await traceError(tracer, clean, error, setup.model.manifest.network.heads));
    }
  }
  return traced;
}
