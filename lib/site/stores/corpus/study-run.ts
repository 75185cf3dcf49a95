import { proxy } from "comlink";
import { create } from "zustand";
import { messageOf, UserError } from "../../../base/errors.ts";
import { unzipped } from "../../../base/gzip.ts";
import { parseJson } from "../../../base/parse.ts";
import type { Progress } from "../../../base/progress.ts";
import type { CorpusFormat } from "../../../corpus/entry.ts";
import { readingLine } from "../../../corpus/reading.ts";
import { EXPLORER_SUFFIX, explorerPath } from "../../../model/pack/layout.ts";
import { ERROR_TYPES, type ErrorType } from "../../../noise/error-types.ts";
import { parseStudy, type Study } from "../../../study/study-file.ts";
import { loadCatalog, useCatalog } from "../../client/catalog.ts";
import { Superseded } from "../../client/connection.ts";
import { sortOut } from "../../client/dropped-files.ts";
import { askBeforeLeaving } from "../../client/leaving.ts";
import { Lockstep } from "../../client/lockstep.ts";
import { newId } from "../../client/shelf.ts";
import { comparedSupervisor, labSupervisor } from "../../client/supervisors.ts";
import type { Dropped, OrProblem } from "../../dropped.ts";
import type { CorpusView } from "../../links/corpus-link.ts";
import type { ModelChoice } from "../../links/sentence-link.ts";
import type { StudyUpdate, StudyWithRows } from "../../worker/lab.ts";
import { hubChoiceOf } from "../carried-model.ts";
import { Intake, type Job, type OnRead } from "../intake.ts";
import { ownStudies } from "../own-work.ts";
import { resolveModel, type Runnable } from "../resolve.ts";
import { changeCorpusView, hideOwnStudies, showOwnStudies, useCorpus } from "./corpus.ts";

interface Running {
  name: string;
  /** One, or the two variants that are compared. */
  models: string[];
  /** Those of its studies. */
  ids: string[];
  /** The line that says how the corpus was read. */
  read?: string;
  progress?: Progress;
  secondsLeft?: number;
}

interface RunState {
  choice: ModelChoice;
  /** If left out, it follows from the file. */
  format?: CorpusFormat;
  /** If left out, the paper's three for plain sentences, and all that pairs have. */
  errors?: ErrorType | "all";
  running: Running | null;
}

export const useStudyRun = create<RunState>(() => ({ choice: { precision: "int8" }, running: null }));

/** What a dropped corpus runs on: the model that was chosen on the page, or else the link's. */
export function runChoice(choice: ModelChoice, { hub, size, revision, variant, compare }: CorpusView): ModelChoice {
  return { ...choice, ...(!choice.model && { hub, size, revision }), variant, compare };
}

export function chooseRunModel(change: Partial<ModelChoice>): void {
  useStudyRun.setState(({ choice }) => ({ choice: { ...choice, probes: undefined, ...change } }));
  if (!("model" in change)) return;
  const carried = hubChoiceOf(useCatalog.getState().catalog!.models.find(({ id }) => id === change.model));
  if (carried.hub || useCorpus.getState().view.hub) changeCorpusView(carried, "replace");
}

/** A shard, which carries its sums, is the largest study file. A browser cannot parse much more as one string. */
const MAX_STUDY_MB = 400;

const SUPERVISORS = [labSupervisor, comparedSupervisor];

let lockstep: Lockstep | undefined;

const hasResults = ({ results }: Study): boolean => Object.keys(results).length > 0;

async function openStudyFile(file: File, rows?: File): Promise<void> {
  if (file.size > MAX_STUDY_MB * 1e6)
    throw new UserError(`${file.name} is over ${MAX_STUDY_MB} MB: too large for a study file.`);
  const what = `The study file ${file.name}`;
  const study = parseStudy(
    parseJson(await unzipped(new Uint8Array(await file.arrayBuffer()), file.name), file.name),
    what,
  );
  if (!hasResults(study)) throw new UserError(`${what} has no error word, so there is nothing to draw.`);
  await ownStudies.load();
  const id = newId();
  // A copy, since a file cannot be read once it has moved or changed.
  ownStudies.put(id, { study, rows: rows && new Blob([await rows.arrayBuffer()]) });
  showOwnStudies([id]);
}

/** Shows the progress, and the study so far. */
function follow(running: Running, onRead: OnRead): (update: StudyUpdate) => void {
  const { ids } = running;
  let started: number | undefined;
  return ({ reading, progress, study }) => {
    // Updates come by another channel than the result, and one may trail it.
    if (useStudyRun.getState().running?.ids !== ids) return;
    if (reading) {
      running.read = readingLine(reading);
      onRead(reading, ids);
    }
    if (study) {
      const isNew = !ownStudies.find(ids[0]);
      ownStudies.put(ids[0], { study, read: running.read });
      if (isNew) showOwnStudies([ids[0]]);
    }
    if (!progress) return;
    const seconds = (performance.now() - (started ??= performance.now())) / 1000;
    const secondsLeft = seconds > 2 && progress.done > 0 ? seconds * (progress.total / progress.done - 1) : undefined;
    useStudyRun.setState({ running: { ...running, progress, secondsLeft } });
  };
}

/** Compared variants take turns, so that a stop leaves both with the same sentences. `tell` hears of the first. */
async function runVariants(
  dropped: Dropped,
  variants: Runnable[],
  tell: (update: StudyUpdate) => void,
): Promise<OrProblem<StudyWithRows>[]> {
  const { choice, errors } = useStudyRun.getState();
  const request = {
    ...{ format: dropped.options.format, probes: choice.probes },
    errors: errors === "all" ? ERROR_TYPES : errors && [errors],
  };
  const turns = (lockstep = new Lockstep(variants.length));
  const runs = variants.map(async ({ pack, setup }, run) => {
    const onUpdate = proxy(async (update: StudyUpdate) => (run === 0 ? tell(update) : undefined));
    const turn = proxy((batch: number) => turns.turn(run, batch));
    try {
      return await SUPERVISORS[run].run(pack, (lab) => lab.study(setup, dropped, request, onUpdate, turn));
    } catch (error) {
      turns.stop();
      throw error;
    } finally {
      turns.end(run);
    }
  });
  await Promise.allSettled(runs);
  comparedSupervisor.close();
  return Promise.all(runs);
}

/** The chosen variant, and any that it is compared with. */
async function variantsToRun(name: string): Promise<Runnable[]> {
  const catalog = await loadCatalog();
  const { variant, compare } = useCorpus.getState().view;
  const resolved = resolveModel(runChoice(useStudyRun.getState().choice, useCorpus.getState().view), catalog);
  const refusal = (cause: string): UserError => new UserError(`${name} was not run: ${cause}.`);
  if (resolved.linked)
    throw refusal(`this browser does not hold ${resolved.awaited}. Download it, or choose another model`);
  if (resolved.awaited) throw refusal(`${resolved.awaited} is still being built`);
  if (resolved.choice.variant !== variant || resolved.choice.compare !== compare)
    throw refusal(`${resolved.choice.model} lacks a variant that is chosen. Choose another variant or model`);
  return resolved.compared ? [resolved, resolved.compared] : [resolved];
}

const runCorpus: Job["run"] = async (dropped, onRead) => {
  const name = dropped.files.map((file) => file.name).join(" and ");
  const [variants] = await Promise.all([variantsToRun(name), ownStudies.load()]);
  const ids = variants.map(newId);
  const running: Running = { name, models: variants.map(({ pack }) => pack.model), ids };
  useStudyRun.setState({ running });
  try {
    const outcomes = await runVariants(dropped, variants, follow(running, onRead)).catch((error: unknown) => {
      if (error instanceof Superseded) return [];
      throw error;
    });
    const refused = outcomes.find(({ problem }) => problem);
    if (refused) return refused.problem;
    const studies = outcomes.flatMap(({ value }) => value ?? []);
    if (!studies.some(({ study }) => hasResults(study)))
      throw new UserError(`The study of ${name} was stopped before it had measured an error.`);
    const wasShown = useCorpus.getState().view.own?.includes(ids[0]);
    studies.forEach((made, run) => ownStudies.put(ids[run], { ...made, read: running.read }));
    showOwnStudies(ids, wasShown ? "replace" : "push");
  } finally {
    useStudyRun.setState({ running: null });
  }
};

export const studyIntake = new Intake({
  run: runCorpus,
  stop: stopStudy,
  hide: (ids) => hideOwnStudies(ids, "replace"),
});

/** Shows the study files, each with any rows of its name, and runs the rest as one corpus. `onSorted` is called first. */
export async function openFiles(files: File[], onSorted: (areStudies: boolean) => void): Promise<void> {
  const rows = files.filter(({ name }) => name.endsWith(EXPLORER_SUFFIX));
  const { documents, corpus } = await sortOut(files.filter((file) => !rows.includes(file)));
  onSorted(corpus.length === 0);
  studyIntake.open(corpus, { format: useStudyRun.getState().format });
  const rowsOf = (study: File): File | undefined => rows.find(({ name }) => name === explorerPath(study.name));
  for (const { name } of rows.filter((file) => !documents.map(rowsOf).includes(file))) {
    const study = name.replace(EXPLORER_SUFFIX, ".json");
    studyIntake.refuse({ message: `${name} holds a study’s rows. Drop it together with ${study}.` });
  }
  for (const file of documents) {
    await openStudyFile(file, rowsOf(file)).catch((error: unknown) =>
      studyIntake.refuse({ message: messageOf(error) }),
    );
  }
}

/** What has been measured is kept. */
export function stopStudy(): void {
  lockstep?.stop();
  // Loading a model or reading a file has no place to stop at.
  if (!lockstep?.hasStarted) for (const supervisor of SUPERVISORS) supervisor.close();
}

export function guardStudies(): () => void {
  return askBeforeLeaving(() => studyIntake.isBusy || ownStudies.isAtRisk());
}
