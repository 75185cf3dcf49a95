import { proxy } from "comlink";
import { create } from "zustand";
import type { CorpusFormat } from "../corpus/entry.ts";
import { messageOf, UserError } from "../errors.ts";
import { parseJson } from "../parse.ts";
import type { Progress } from "../progress.ts";
import { parseStudy, type Study } from "../study/study-file.ts";
import type { StudyUpdate } from "../web/lab.ts";
import { loadCatalog } from "./catalog.ts";
import { Superseded } from "./connection.ts";
import { putOwnStudy, useCorpus } from "./corpus.ts";
import { labEngine } from "./engines.ts";
import { notify } from "./notices.ts";
import type { ModelChoice } from "./sentence-link.ts";
import { resolveModel, type Runnable } from "./resolve.ts";

interface RunState {
  choice: ModelChoice;
  /** If left out, it follows from the file. */
  format?: CorpusFormat;
  running: { name: string; model: string; progress?: Progress; secondsLeft?: number } | null;
}

export const useStudyRun = create<RunState>(() => ({ choice: { precision: "int8" }, running: null }));

/** A shard, which carries its sums, is the largest study file. A browser cannot parse much more as one string. */
const MAX_STUDY_MB = 400;

let lastId = 0;

async function readStudyFile(file: File): Promise<Study> {
  if (file.size > MAX_STUDY_MB * 1e6)
    throw new UserError(`${file.name} is over ${MAX_STUDY_MB} MB: too large for a study file.`);
  return parseStudy(parseJson(new Uint8Array(await file.arrayBuffer()), file.name), `The study file ${file.name}`);
}

/** Gives whether it ran to the end. */
async function runVariant(file: File, { pack, setup }: Runnable): Promise<boolean> {
  const { choice, format } = useStudyRun.getState();
  const id = ++lastId;
  const running = { name: file.name, model: pack.model };
  useStudyRun.setState({ running });
  let started: number | undefined;
  let ended = false;
  function onUpdate({ progress, study }: StudyUpdate): void {
    // Updates come by another channel than the result, and one may trail it.
    if (ended) return;
    if (study) putOwnStudy(id, study);
    if (!progress) return;
    const seconds = (performance.now() - (started ??= performance.now())) / 1000;
    const secondsLeft = seconds > 2 && progress.done > 0 ? seconds * (progress.total / progress.done - 1) : undefined;
    useStudyRun.setState({ running: { ...running, progress, secondsLeft } });
  }
  const study = await labEngine
    .run(pack, (lab) => lab.study(setup, file, { format, probes: choice.probes }, proxy(onUpdate)))
    .finally(() => (ended = true));
  if (study.sentences > 0) putOwnStudy(id, study);
  return !study.partial;
}

/** On the chosen variant, and then on the compared one. */
async function runCorpus(file: File): Promise<void> {
  const catalog = await loadCatalog();
  const { choice, running } = useStudyRun.getState();
  const refusal = (cause: string): UserError => new UserError(`${file.name} was not run: ${cause}.`);
  if (running) throw refusal(`stop the study of ${running.name} first, or let it end`);
  const { variant, compare } = useCorpus.getState().view;
  const resolved = resolveModel({ ...choice, variant, compare }, catalog);
  if (resolved.awaited) throw refusal(`${resolved.awaited} is still being built. Drop the file again in a moment`);
  if (resolved.choice.variant !== variant || resolved.choice.compare !== compare)
    throw refusal(`${resolved.choice.model} lacks a variant that is chosen. Choose another variant or model`);
  try {
    if ((await runVariant(file, resolved)) && resolved.compared) await runVariant(file, resolved.compared);
  } finally {
    useStudyRun.setState({ running: null });
  }
}

/** Shows a study file, or runs any other file as a corpus. */
export async function openFile(file: File): Promise<void> {
  try {
    if (/\.json$/i.test(file.name)) putOwnStudy(++lastId, await readStudyFile(file));
    else await runCorpus(file);
  } catch (error) {
    if (!(error instanceof Superseded)) notify(messageOf(error).replace("--format", "the Format menu"));
  }
}

/** What has been measured is kept. */
export function stopStudy(): void {
  if (labEngine.useStatus.getState().phase === "ready") void labEngine.ifReady((lab) => lab.stop());
  else labEngine.close();
}
