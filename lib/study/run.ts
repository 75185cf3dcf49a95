import { mapValues } from "../base/arrays.ts";
import { checksum } from "../base/checksum.ts";
import { letEventsIn, type OnProgress } from "../base/progress.ts";
import type { SavedWork } from "../base/saved-work.ts";
import { chunksOf, type NumberedEntry, shareOf } from "../corpus/chunks.ts";
import type { StudyCorpus } from "../corpus/corpus.ts";
import { checkLanguages } from "../corpus/language-check.ts";
import { interventionFor } from "../model/ablation.ts";
import { canonicalMasking, type Masking } from "../model/mask.ts";
import { DEFAULT_NAME } from "../model/pack/catalog.ts";
import { GREEDY } from "../model/translate/translating.ts";
import { checkSure, type SearchedEntry, withSearches } from "../noise/corpus-errors.ts";
import { inTypeOrder, isSearched, typeNamed } from "../noise/error-types.ts";
import { resolveTypes } from "../noise/own-types.ts";
import { SentenceAnalyzer } from "../sentence/analyzer.ts";
import { standardisedFor } from "../sentence/measures/word-statistics.ts";
import { type Setup, summarizeModel } from "../sentence/setup.ts";
import { measurePlan } from "./measure.ts";
import { type Plan, planChunk, type Skip } from "./plan.ts";
import { addScored, type ScoredPlan, scorePlans } from "./robustness.ts";
import { makeRow } from "./rows/make-row.ts";
import type { ErrorRow, RowDetail } from "./rows/row.ts";
import { encodeInSteps, type Step } from "./steps.ts";
import type { Study, StudyHeader, StudySettings } from "./study-file.ts";
import { finishStudy, requireResults } from "./sums/finish.ts";
import { restoreSums, saveSums } from "./sums/saved.ts";
import { StudySums } from "./sums/sums.ts";
import { surprisalsOf } from "./surprisal.ts";
import { reportedTypes, surveyCorpus } from "./survey.ts";
import { damagesOf } from "./tracing/damage.ts";
import { tracePlan } from "./tracing/trace-errors.ts";
import { unrelatedDistanceFor } from "./unrelated.ts";

/**
 * Left out: the paper's three error types, seed 1, the whole corpus, no mask, one beam, with examples.
 * `probes`, `format` and `annotator` are only recorded: they say how the setup and the corpus were opened.
 */
export interface StudyRequest
  extends
    Partial<Omit<StudySettings, "errors" | "sure" | "damage" | "trace" | "reference" | "comet" | keyof Masking>>,
    Masking {
  /** Ours, or names that the corpus gives its errors. */
  errors?: readonly string[] | null;
  /** Takes only errors that are ungrammatical whatever was meant. */
  sure?: boolean;
  /** Also measures each error's damage and its control's, which takes two passes of the whole model. */
  damage?: boolean;
  /** Also traces each error, which takes some hundred passes of the whole model. */
  trace?: boolean;
}

export interface StudyHooks {
  /** Stops the run, which then gives a partial study. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  /** Called now and then with the study so far. */
  onPartial?: (study: Study) => void;
  /** Gets each sentence's error words, and is awaited. Within a run of 32, sentences come in no particular order. */
  onRows?: (rows: ErrorRow[]) => Promise<void> | void;
  /** Adds the heads' measures or the states to those rows. */
  rowDetail?: RowDetail;
}

export interface SummingHooks extends StudyHooks {
  /** Goes on from this work of the same study, and saves to it now and then, and at a stop. */
  work?: SavedWork;
}

/** A chunk that is planned, and not yet wholly measured. */
interface OpenChunk {
  plans: number;
  skips: Skip[];
}

/** A study, with the sums that a shard passes on. */
export interface SummedStudy {
  study: Study;
  sums: StudySums;
  /** Tells packs of one model apart: each rounds in its own way. */
  pack: string;
}

const YIELD_EVERY_MS = 200;
const PARTIAL_EVERY_MS = 1000;
/** The most of the time that goes to partial studies. */
const PARTIAL_SHARE = 0.05;

export function settingsOf(
  request: StudyRequest,
  { probes, comet }: Pick<Setup, "probes" | "comet">,
  { reference, readWith }: Pick<StudyCorpus, "reference" | "readWith"> = {},
): StudySettings {
  const errors = request.errors ? inTypeOrder(request.errors.map(typeNamed)) : null;
  checkSure(request.sure, errors);
  const { seed = 1, limit = null, format = null, annotator = null, examples = true, shard = null } = request;
  const { mask, ablation } = canonicalMasking(request);
  return {
    errors,
    mask,
    maskBoth: mask.length > 0 && (request.maskBoth ?? false),
    probes: Object.keys(probes).length > 0 ? (request.probes ?? DEFAULT_NAME) : null,
    ...{ seed, limit, format, annotator, examples, shard, reference },
    ...readWith,
    beams: reference || errors?.some(isSearched) ? (request.beams ?? GREEDY) : undefined,
    comet: reference && comet?.model,
    ...(ablation && { ablation }),
    ...(request.trace ? { trace: true } : request.damage && { damage: true }),
    ...(request.sure && { sure: true }),
  };
}

export async function sumStudy(
  setup: Setup,
  corpus: StudyCorpus,
  request: StudyRequest = {},
  { signal, onProgress, onPartial, onRows, rowDetail = {}, work }: SummingHooks = {},
): Promise<SummedStudy> {
  const { encoder } = setup.model;
  const settings = settingsOf(request, setup, corpus);
  const intervention = await interventionFor(setup, settings);
  await checkLanguages(corpus, setup.task);
  const survey = await surveyCorpus(corpus, settings.limit, signal);
  if (!signal?.aborted) settings.errors &&= resolveTypes(settings.errors, corpus.name, survey.labels);
  const types = reportedTypes(survey, settings.errors);
  const omittedTypes = survey.labels.length - types.length;
  const total = shareOf(survey.count, settings);
  const header: StudyHeader = {
    model: summarizeModel(setup),
    corpus: { name: corpus.name, sha256: corpus.sha256, sentences: total, omittedTypes },
    settings,
    probeQuality: mapValues(setup.probes, ({ quality }) => quality),
    unrelated: await unrelatedDistanceFor(setup),
  };
  const pack = await checksum(new TextEncoder().encode(setup.model.manifest.layers.map(({ sha256 }) => sha256).join()));
  const sums = new StudySums(encoder.network);
  const place = restoreSums(work, sums);
  const analyzer = new SentenceAnalyzer(setup);
  const standardised = await standardisedFor(setup);
  const search = { beams: settings.beams, signal };

  let shown = 0;
  const show = (count: number): void =>
    onProgress?.({ stage: "Studying", done: (shown = Math.max(shown, count)), total, unit: "items" });

  let done = 0;
  let nextYield = 0;
  let nextPartial = 0;
  async function report(entries: number): Promise<void> {
    show((done += entries));
    const now = performance.now();
    if (onPartial && sums.groups.size > 0 && now >= nextPartial) {
      onPartial(finishStudy(header, sums, true));
      nextPartial = now + Math.max(PARTIAL_EVERY_MS, (performance.now() - now) / PARTIAL_SHARE);
    }
    if (now < nextYield) return;
    await letEventsIn();
    nextYield = performance.now() + YIELD_EVERY_MS;
  }

  /** Searches take far longer than the rest of a chunk, so they move the progress bar. */
  function attack(chunk: NumberedEntry[]): Promise<SearchedEntry[]> {
    let searched = 0;
    return withSearches(setup, chunk, settings.errors ?? [], { ...search, onDone: () => show(done + searched++) });
  }

  // Planning runs ahead of measuring, so a chunk's skips wait here, and the sums hold nothing from beyond `place`.
  const open: OpenChunk[] = [];
  const skips: Skip[] = [];
  const skip = ({ line, reason }: Skip): void => void skips.push({ line, reason });
  const addSkips = (first: Skip[]): void => sums.skip({ count: first.length, first });

  const scores = new WeakMap<Plan, ScoredPlan>();
  async function* planned(): AsyncGenerator<Plan[]> {
    let summed = place.chunks;
    for await (const chunk of chunksOf(corpus, settings, skip)) {
      if (summed-- > 0) {
        skips.length = 0;
        done += chunk.length;
        continue;
      }
      const entries = await attack(chunk);
      const plans = planChunk(entries, analyzer, { ...settings, means: intervention.means, labels: types }, skip);
      await report(chunk.length - plans.length);
      signal?.throwIfAborted();
      if (settings.reference) for (const entry of await scorePlans(setup, plans, search)) scores.set(...entry);
      open.push({ plans: plans.length, skips: skips.splice(0) });
      yield plans;
    }
  }

  /** The plans of the first open chunk that this run has met. An earlier run may have measured more. */
  let met = 0;
  function closeChunks(): void {
    while (open[0]?.plans === met) {
      addSkips(open.shift()!.skips);
      place.chunks++;
      place.plans = met = 0;
    }
  }

  async function measure(plan: Plan, encodings: Step["encodings"]): Promise<void> {
    if (met++ < place.plans) return;
    // First, since a stop may come while it runs.
    const traces = settings.trace && (await tracePlan(setup, plan, intervention, signal));
    const damages = settings.damage && (await damagesOf(setup, plan, intervention, signal));
    const surprisals = await surprisalsOf(setup.model, plan, encodings);
    const { probes } = setup;
    const measuring = {
      sums,
      settings,
      probes,
      standardised,
      isCausal: header.model.kind === "causal",
      corpusTypes: types,
    };
    const measured = measurePlan(measuring, plan, encodings, { traces, damages, surprisals });
    const { scored = {}, translations } = scores.get(plan) ?? {};
    addScored(sums.scored, scored);
    if (onRows && measured.length > 0)
      await onRows(measured.map((error) => makeRow({ plan, probes, translations }, error, rowDetail)));
    place.plans++;
  }

  async function stopped(): Promise<SummedStudy> {
    // First, since finishing regroups CKA's sums, which would change their last digits.
    if (work && (place.chunks > 0 || place.plans > 0)) await saveSums(work, sums, place, { midway: true });
    return { study: finishStudy(header, sums, true), sums, pack };
  }

  try {
    for await (const { ready, encodings } of encodeInSteps(setup.lanes ?? encoder, planned())) {
      // A chunk with no plan has no step to close it.
      closeChunks();
      for (const [index, plan] of ready.entries()) {
        await measure(plan, encodings);
        if (settings.trace || settings.damage) show(done + index + 1);
      }
      closeChunks();
      await report(ready.length);
      if (signal?.aborted && done < total) return await stopped();
      if (ready.length > 0 && met === 0 && done < total && work?.isDue()) await saveSums(work, sums, place);
    }
  } catch (error) {
    if (signal?.aborted && error === signal.reason) return stopped();
    throw error;
  }
  closeChunks();
  addSkips(skips);
  return { study: requireResults(finishStudy(header, sums, false)), sums, pack };
}

/** Measures a corpus. The same model, corpus and request give the same study. */
export async function runStudy(
  setup: Setup,
  corpus: StudyCorpus,
  request?: StudyRequest,
  hooks?: StudyHooks,
): Promise<Study> {
  return (await sumStudy(setup, corpus, request, hooks)).study;
}
