import { proxy } from "comlink";
import { create } from "zustand";
import type { CorpusFormat } from "../corpus/entry.ts";
import { UserError } from "../errors.ts";
import { parseJson } from "../parse.ts";
import type { Progress } from "../progress.ts";
import { parseStudy, type Study } from "../study/study-file.ts";
import type { StudyUpdate } from "../web/lab.ts";
import { loadCatalog } from "./catalog.ts";
import { Superseded } from "./connection.ts";
import { showOwnStudies, useCorpus } from "./corpus.ts";
import { comparedEngine, labEngine } from "./engines.ts";
import { askBeforeLeaving } from "./leaving.ts";
import { Lockstep } from "./lockstep.ts";
import { ownStudies } from "./own-work.ts";
import { type Refusal, refusalOf } from "./refusal.ts";
import { resolveModel, type Runnable } from "./resolve.ts";
import type { ModelChoice } from "./sentence-link.ts";
import { newId } from "./shelf.ts";

interface Running {
  name: string;
  /** One, or the two variants that are compared. */
  models: string[];
  /** Those of its studies. */
  ids: string[];
  progress?: Progress;
  secondsLeft?: number;
}

interface RunState {
  choice: ModelChoice;
  /** If left out, it follows from the file. */
  format?: CorpusFormat;
  running: Running | null;
  /** Why files of the last drop are not shown. */
  refusals: Refusal[];
}

export const useStudyRun = create<RunState>(() => ({ choice: { precision: "int8" }, running: null, refusals: [] }));

/** A shard, which carries its sums, is the largest study file. A browser cannot parse much more as one string. */
const MAX_STUDY_MB = 400;

const ENGINES = [labEngine, comparedEngine];

let lockstep: Lockstep | undefined;

const hasResults = ({ results }: Study): boolean => Object.keys(results).length > 0;

async function openStudyFile(file: File): Promise<void> {
  if (file.size > MAX_STUDY_MB * 1e6)
    throw new UserError(`${file.name} is over ${MAX_STUDY_MB} MB: too large for a study file.`);
  const what = `The study file ${file.name}`;
  const study = parseStudy(parseJson(new Uint8Array(await file.arrayBuffer()), file.name), what);
  if (!hasResults(study)) throw new UserError(`${what} has no error word, so there is nothing to draw.`);
  const id = newId();
  ownStudies.put(id, { study });
  showOwnStudies([id]);
}

/** Shows the progress, and the study so far. */
function follow(running: Running): (update: StudyUpdate) => void {
  const [id] = running.ids;
  let started: number | undefined;
  return ({ progress, study }) => {
    // Updates come by another channel than the result, and one may trail it.
    if (useStudyRun.getState().running?.ids !== running.ids) return;
    if (study) {
      const isNew = !ownStudies.find(id);
      ownStudies.put(id, { study });
      if (isNew) showOwnStudies([id]);
    }
    if (!progress) return;
    const seconds = (performance.now() - (started ??= performance.now())) / 1000;
    const secondsLeft = seconds > 2 && progress.done > 0 ? seconds * (progress.total / progress.done - 1) : undefined;
    useStudyRun.setState({ running: { ...running, progress, secondsLeft } });
  };
}

/** Compared variants take turns, so that a stop leaves both with the same sentences. Gives a study of each. */
async function runVariants(file: File, variants: Runnable[], running: Running): Promise<Study[]> {
  const { choice, format } = useStudyRun.getState();
  const turns = (lockstep = new Lockstep(variants.length));
  const runs = variants.map(async ({ pack, setup }, run) => {
    const tell = proxy(run === 0 ? follow(running) : () => {});
    const turn = proxy((batch: number) => turns.turn(run, batch));
    try {
      return await ENGINES[run].run(pack, (lab) =>
        lab.study(setup, file, { format, probes: choice.probes }, tell, turn),
      );
    } catch (error) {
      turns.stop();
      throw error;
    } finally {
      turns.end(run);
    }
  });
  await Promise.allSettled(runs);
  comparedEngine.close();
  return Promise.all(runs);
}

async function runCorpus(file: File): Promise<void> {
  const catalog = await loadCatalog();
  const { choice, running: other } = useStudyRun.getState();
  const refusal = (cause: string): UserError => new UserError(`${file.name} was not run: ${cause}.`);
  if (other) throw refusal(`stop the study of ${other.name} first, or let it end`);
  const { variant, compare } = useCorpus.getState().view;
  const resolved = resolveModel({ ...choice, variant, compare }, catalog);
  if (resolved.awaited) throw refusal(`${resolved.awaited} is still being built. Drop the file again in a moment`);
  if (resolved.choice.variant !== variant || resolved.choice.compare !== compare)
    throw refusal(`${resolved.choice.model} lacks a variant that is chosen. Choose another variant or model`);
  const variants = resolved.compared ? [resolved, resolved.compared] : [resolved];
  const running = { name: file.name, models: variants.map(({ pack }) => pack.model), ids: variants.map(newId) };
  useStudyRun.setState({ running });
  try {
    const studies = await runVariants(file, variants, running).catch((error: unknown) => {
      if (error instanceof Superseded) return [];
      throw error;
    });
    if (!studies.some(hasResults))
      throw new UserError(`The study of ${file.name} was stopped before it had measured an error.`);
    const wasShown = useCorpus.getState().view.own?.includes(running.ids[0]);
    studies.forEach((study, run) => ownStudies.put(running.ids[run], { study }));
    showOwnStudies(running.ids, wasShown ? "replace" : "push");
  } finally {
    useStudyRun.setState({ running: null });
  }
}

async function openFile(file: File): Promise<void> {
  try {
    await ownStudies.load();
    await (/\.json$/i.test(file.name) ? openStudyFile(file) : runCorpus(file));
  } catch (error) {
    const refusal = refusalOf(error, () => openFiles([file]));
    useStudyRun.setState(({ refusals }) => ({ refusals: [...refusals, refusal] }));
  }
}

/** Shows a study file, or runs any other file as a corpus. */
export function openFiles(files: File[]): void {
  useStudyRun.setState({ refusals: [] });
  for (const file of files) void openFile(file);
}

/** What has been measured is kept. */
export function stopStudy(): void {
  lockstep?.stop();
  if (lockstep?.hasStarted) return;
  // The model is still loading, or the corpus is being counted.
  for (const engine of ENGINES) {
    if (engine.useStatus.getState().phase === "ready") void engine.ifReady((lab) => lab.stop());
    else engine.close();
  }
}

export function guardStudies(): () => void {
  return askBeforeLeaving(() => useStudyRun.getState().running !== null || ownStudies.isAtRisk());
}
