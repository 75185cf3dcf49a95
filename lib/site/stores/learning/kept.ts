import { manifestPath, mountOf } from "../../../model/pack/layout.ts";
import { parseManifest } from "../../../model/pack/manifest.ts";
import { splitVariantId } from "../../../model/pack/variant.ts";
import { forTask, taskKey } from "../../../model/task.ts";
import { addProbes, parseProbeFile, type ProbeFile } from "../../../probes/probe-file.ts";
import { useCatalog } from "../../client/catalog.ts";
import { dismiss } from "../../client/notices.ts";
import { fetchParsed, siteUrl } from "../../fetch.ts";
import { forgetLearned, isKeptHere, keepLearned } from "../../hub/learned.ts";
import { readForeignProbes } from "../../learning/foreign-probes.ts";
import { IN_BROWSER, PROBES_ELSEWHERE } from "../../learning/kept-name.ts";
import { readCorpusLink, writeCorpusLink } from "../../links/corpus-link.ts";
import type { StudyWithRows } from "../../worker/lab.ts";
import type { Runnable } from "../resolve.ts";
import { selectedError } from "../sentence/actions.ts";
import { changeView, shownAnalysis, useSentence } from "../sentence/sentence.ts";

// The one set of probes and the one study that this browser keeps for a model and its languages.

export function isSameSubject(a: Runnable | null, b: Runnable): boolean {
  return (
    a?.pack.model === b.pack.model && a.pack.precision === b.pack.precision && taskKey(a.setup) === taskKey(b.setup)
  );
}

export function keptPath({ pack, setup }: Runnable, kind: "probes" | "studies"): string | undefined {
  const listed = useCatalog.getState().catalog?.models.find(({ id }) => id === pack.model)?.[kind] ?? [];
  return forTask(listed, setup).find((one) => one.name === IN_BROWSER && isKeptHere(one))?.path;
}

export async function readKeptProbes(subject: Runnable): Promise<ProbeFile | null> {
  const path = keptPath(subject, "probes");
  return path ? fetchParsed(path, (json) => parseProbeFile(json, "The probes that this browser keeps")) : null;
}

/** Of the error that the charts follow. */
export function typeOnPage(): string | undefined {
  const state = useSentence.getState();
  const analysis = shownAnalysis(state);
  return analysis ? selectedError(analysis, state.view.error).error?.type : undefined;
}

function showOnPage(subject: Runnable, probes: string | undefined): void {
  if (!isSameSubject(useSentence.getState().resolved, subject)) return;
  dismiss(PROBES_ELSEWHERE);
  changeView({ probes }, "replace");
}

/** Its error types join those that are kept, and replace their like. */
export async function keepProbes(subject: Runnable, file: ProbeFile): Promise<void> {
  const earlier = await readKeptProbes(subject);
  await keepLearned("probes", subject.pack.model, subject.setup, IN_BROWSER, earlier ? addProbes(earlier, file) : file);
  showOnPage(subject, IN_BROWSER);
}

/** Gives the error types that the file had. */
export async function keepDropped(subject: Runnable, dropped: File): Promise<string[]> {
  const { model, precision } = subject.pack;
  const manifest = await fetchParsed(mountOf(model) + manifestPath(model, precision), parseManifest);
  const file = await readForeignProbes(dropped, manifest, subject.setup);
  await keepProbes(subject, file);
  return Object.keys(file.probes);
}

export async function forgetProbes(subject: Runnable): Promise<void> {
  await forgetLearned("probes", subject.pack.model, subject.setup, IN_BROWSER);
  showOnPage(subject, undefined);
}

export async function keepStudy({ pack, setup }: Runnable, { study, rows }: StudyWithRows): Promise<void> {
  await keepLearned("studies", pack.model, setup, IN_BROWSER, study, { rows });
}

export function forgetStudy({ pack, setup }: Runnable): Promise<void> {
  return forgetLearned("studies", pack.model, setup, IN_BROWSER);
}

/** Of the corpus page, with the kept study alone. */
export function studyAddress({ pack, setup }: Runnable): string {
  const { model, variant } = splitVariantId(pack.model);
  const studies = [`${model}/${taskKey(setup)}.${IN_BROWSER}`];
  return (
    siteUrl("corpus/") +
    writeCorpusLink({ ...readCorpusLink("").view, studies, variant: model === pack.model ? undefined : variant })
  );
}
