import { proxy } from "comlink";
import { create } from "zustand";
import { sum } from "../../../base/arrays.ts";
import { messageOf, UserError } from "../../../base/errors.ts";
import { Latest } from "../../../base/latest.ts";
import type { ReadingProblem } from "../../../corpus/reading-error.ts";
import { ERROR_TYPES, type ErrorType, inTypeOrder, PAPER_TYPES } from "../../../noise/error-types.ts";
import type { Estimate } from "../../../probes/estimate.ts";
import { addProbes, type ProbeFile } from "../../../probes/probe-file.ts";
import { knownLanguage, type Language } from "../../../text/languages.ts";
import { useCatalog } from "../../client/catalog.ts";
import { Superseded } from "../../client/connection.ts";
import { sortOut } from "../../client/dropped-files.ts";
import { askBeforeLeaving } from "../../client/leaving.ts";
import { notify } from "../../client/notices.ts";
import type { OrProblem } from "../../dropped.ts";
import { fetchCorpus } from "../../learning/fetch-corpus.ts";
import { EVERYDAY, FETCHED, type Fetched, LIMITS, recipeFor, STUDIED, type Text } from "../../learning/recipe.ts";
import type { LearningJob, Opened } from "../../worker/learner.ts";
import { Intake, type OnRead } from "../intake.ts";
import type { Runnable } from "../resolve.ts";
import { isSameSubject, keepDropped, keepProbes, readKeptProbes } from "./kept.ts";
import { learner } from "./learner.ts";
import { useLearningStatus } from "./status.ts";

/** In place of a public corpus's name. */
export const OWN_CORPUS = "own";

type Activity =
  | { kind: "fetching" | "timing" | "timing the study" }
  | { kind: "training"; type: ErrorType; left: ErrorType[]; share: number; secondsLeft: number }
  | { kind: "studying"; share: number; secondsLeft: number };

interface LearningState {
  /** The model and languages. They stay while work is under way, whatever the page shows. */
  subject: Runnable | null;
  corpus: string;
  limit: number;
  types: ErrorType[];
  /** Once the corpus has been read. */
  ready: (Opened & { job: LearningJob }) | null;
  estimates: Partial<Record<ErrorType, OrProblem<Estimate>>>;
  activity: Activity | null;
  failure: string | null;
  /** Probes that the browser did not store, so that they can still be downloaded. */
  unkept: ProbeFile | null;
}

const UNREAD = { ready: null, estimates: {} };

export const useLearning = create<LearningState>(() => ({
  ...UNREAD,
  subject: null,
  corpus: OWN_CORPUS,
  limit: LIMITS[0],
  types: [],
  activity: null,
  failure: null,
  unkept: null,
}));
const { getState, setState } = useLearning;

export const isRunning = ({ activity }: LearningState): boolean =>
  activity?.kind === "training" || activity?.kind === "studying";

useLearning.subscribe(({ activity }) => {
  useLearningStatus.setState({
    running:
      activity?.kind === "training"
        ? { title: "Training", share: activity.share }
        : activity?.kind === "studying"
          ? { title: "Studying", share: activity.share }
          : null,
  });
});
askBeforeLeaving(() => isRunning(getState()) || getState().unkept !== null);

const latest = new Latest();
const fetched = new Map<string, Fetched>();
let jobs = 0;

const languageOf = ({ setup }: Runnable): Language => knownLanguage(setup.source)!;

/** Whether the site lets the page ask other origins. */
export function mayFetch(): boolean {
  return Boolean(useCatalog.getState().catalog?.hub);
}

/** The corpora on offer, the usual one first. The everyday sentences are too few to be that. */
export function corporaFor(subject: Runnable): string[] {
  const language = languageOf(subject);
  return [...(mayFetch() ? FETCHED[language] : []), OWN_CORPUS, ...(language === "en" ? [EVERYDAY] : [])];
}

export function studyCorpusOf(subject: Runnable): string {
  return STUDIED[languageOf(subject)];
}

/** Whether using it would send a request to another origin. */
export function needsDownload(corpus: string): boolean {
  return corpus !== OWN_CORPUS && corpus !== EVERYDAY && !fetched.has(corpus);
}

export async function publicText(name: string, signal: AbortSignal): Promise<Fetched> {
  if (!fetched.has(name)) fetched.set(name, await fetchCorpus(name, signal));
  return fetched.get(name)!;
}

export const showFailure = (error: unknown): void => setState({ failure: messageOf(error) });

/** One piece of work at a time. A failure is shown in the dialog, and on the page if that is closed. */
export function act<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | null> {
  return latest.run(async (signal) => {
    setState({ failure: null });
    try {
      return await work(signal);
    } catch (error) {
      if (signal.aborted || error instanceof Superseded) return null;
      setState({ failure: messageOf(error) });
      if (!useLearningStatus.getState().isOpen) notify(messageOf(error));
      return null;
    } finally {
      if (isRunning(getState())) learner.close();
      setState({ activity: null });
    }
  });
}

/** Each type that is finished has been kept. */
export function stopLearning(): void {
  latest.stop();
  learner.close();
}

async function estimateChosen(signal: AbortSignal): Promise<void> {
  const { subject, ready, types } = getState();
  if (!ready) return;
  setState({ activity: { kind: "timing" } });
  for (const type of types.filter((chosen) => !getState().estimates[chosen]?.value)) {
    const estimate = await learner.run(subject!.pack, (worker) => worker.estimate(ready.job, type));
    if (getState().ready === ready) setState(({ estimates }) => ({ estimates: { ...estimates, [type]: estimate } }));
    signal.throwIfAborted();
  }
}

async function read(text: Text, signal: AbortSignal, onRead?: OnRead): Promise<ReadingProblem | undefined> {
  const { subject, limit } = getState();
  // As the probes that come with Errata are: what people type is more like these sentences than like news.
  const isTestedOnEveryday = "public" in text && text.public.name !== EVERYDAY && languageOf(subject!) === "en";
  const test = isTestedOnEveryday ? await publicText(EVERYDAY, signal) : undefined;
  const job = { id: ++jobs, setup: subject!.setup, recipe: recipeFor(text, limit, test) };
  setState({ activity: { kind: "timing" } });
  signal.throwIfAborted();
  const { value, problem } = await learner.run(subject!.pack, (worker) => worker.read(job));
  signal.throwIfAborted();
  if (!value) return problem;
  onRead?.(value.reading, [String(job.id)]);
  setState({ ready: { ...value, job }, estimates: {} });
  await estimateChosen(signal);
}

export const corpusIntake = new Intake({
  async run(dropped, onRead) {
    setState({ ...UNREAD, corpus: OWN_CORPUS });
    return (await act((signal) => read(dropped, signal, onRead))) ?? undefined;
  },
  stop: () => latest.stop(),
  hide() {},
});

/** Reads the chosen corpus and times it. This downloads a public one that the page does not have. */
export function prepare(): void {
  const { corpus, ready } = getState();
  if (ready) return void act(estimateChosen);
  if (corpus === OWN_CORPUS) return void corpusIntake.reread({});
  void act(async (signal) => {
    setState({ activity: { kind: "fetching" } });
    const problem = await read(await publicText(corpus, signal), signal);
    if (problem) throw new UserError(problem.message);
  });
}

export function chooseText(change: Partial<Pick<LearningState, "corpus" | "limit">>): void {
  latest.stop();
  setState({ ...UNREAD, ...change, failure: null });
  corpusIntake.use.setState({ refusals: [] });
  if (!needsDownload(getState().corpus)) prepare();
}

export function toggleType(type: ErrorType): void {
  const { types, ready } = getState();
  setState({ types: types.includes(type) ? types.filter((other) => other !== type) : inTypeOrder([...types, type]) });
  if (ready) prepare();
}

/** Turns to a model, unless work on another is under way or would be lost. */
export async function learnFor(subject: Runnable, wanted?: string): Promise<void> {
  if (isRunning(getState()) || getState().unkept || isSameSubject(getState().subject, subject)) return;
  stopLearning();
  corpusIntake.use.setState({ drop: null, refusals: [] });
  setState({ ...UNREAD, subject, corpus: corporaFor(subject)[0], types: [], failure: null });
  const trained = (await readKeptProbes(subject).catch(() => null))?.probes ?? {};
  const usual = [...PAPER_TYPES, ...ERROR_TYPES.filter((type) => type === wanted)];
  setState({ types: inTypeOrder(usual.filter((type) => !trained[type])) });
}

/** The chosen types that can be trained, with their seconds. Null until each has been timed. */
export function planOf({ ready, types, estimates }: LearningState): [ErrorType, Estimate][] | null {
  if (!ready || types.some((type) => !estimates[type])) return null;
  return types.flatMap((type) => (estimates[type]!.value ? [[type, estimates[type]!.value]] : []));
}

export const secondsOf = (plan: [ErrorType, Estimate][]): number => sum(plan.flatMap(([, { seconds }]) => seconds));

/** The estimate counts for as much as this many seconds of the run itself, which soon knows better. */
const TRUST_SECONDS = 10;

/** `done` and `total` are in estimated seconds, and `started` is by `performance.now`. */
export function howFar(done: number, total: number, started: number): { share: number; secondsLeft: number } {
  const pace = ((performance.now() - started) / 1000 + TRUST_SECONDS) / (done + TRUST_SECONDS);
  return { share: done / total, secondsLeft: pace * (total - done) };
}

async function keepOrOffer(subject: Runnable, file: ProbeFile): Promise<void> {
  try {
    await keepProbes(subject, file);
  } catch (cause) {
    setState(({ unkept }) => ({ unkept: unkept ? addProbes(unkept, file) : file }));
    throw new UserError(`The probes were trained, but not kept, so download them now. ${messageOf(cause)}`, { cause });
  }
}

export function startTraining(): void {
  const [{ subject, ready }, plan] = [getState(), planOf(getState())!];
  void act(async (signal) => {
    const [total, started] = [secondsOf(plan), performance.now()];
    for (const [index, [type, estimate]] of plan.entries()) {
      let isOver = false;
      function show(ofType: number): void {
        // Updates come by another channel than the result, and one may trail it.
        if (isOver || signal.aborted) return;
        const done = secondsOf(plan.slice(0, index)) + ofType;
        const left = plan.slice(index + 1).map(([later]) => later);
        setState({ activity: { kind: "training", type, left, ...howFar(done, total, started) } });
      }
      show(0);
      const file = await learner
        .run(subject!.pack, (worker) => worker.train(ready!.job, type, estimate, proxy(show)))
        .finally(() => (isOver = true));
      await keepOrOffer(subject!, file);
      setState(({ types }) => ({ types: types.filter((other) => other !== type) }));
      signal.throwIfAborted();
    }
  });
}

/** Keeps files of probes, and takes the rest as a corpus. */
export async function takeFiles(files: File[]): Promise<void> {
  if (isRunning(getState())) return setState({ failure: "Stop first, or wait for the end, and then drop it again." });
  const { documents, corpus } = await sortOut(files);
  setState({ failure: null });
  corpusIntake.open(corpus);
  for (const file of documents) {
    await keepDropped(getState().subject!, file).then(
      (kept) => {
        setState(({ types }) => ({ types: types.filter((type) => !kept.includes(type)) }));
      },
      (error: unknown) => corpusIntake.refuse({ message: messageOf(error) }),
    );
  }
}

export function closeLearning(): void {
  useLearningStatus.setState({ isOpen: false });
  if (!isRunning(getState())) stopLearning();
}
