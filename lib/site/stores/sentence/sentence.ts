import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { Latest } from "../../../base/latest.ts";
import { canonicalMasking } from "../../../model/mask.ts";
import type { TaskKind } from "../../../model/task.ts";
import type { Analysis } from "../../../sentence/analysis.ts";
import { showAnalysis, type ShownAnalysis } from "../../../sentence/shown.ts";
import { knownLanguage, type Language } from "../../../text/languages.ts";
import { loadCatalog, useCatalog } from "../../client/catalog.ts";
import { Superseded } from "../../client/connection.ts";
import { notifyOfLink, notifyWhile } from "../../client/notices.ts";
import { keepForOffline } from "../../client/offline.ts";
import { comparedSupervisor, labSupervisor, translationSupervisor } from "../../client/supervisors.ts";
import { IN_BROWSER } from "../../learning/kept-name.ts";
import {
  followAddress,
  type HistoryMode,
  holdAddress,
  isAddressHeld,
  releaseAddress,
  setAddress,
} from "../../links/address.ts";
import {
  applyChange,
  applyTyping,
  type Belongings,
  belongingsOf,
  type Draft,
  type Typing,
} from "../../links/belongings.ts";
import { readSentenceLink, type SentenceView, writeSentenceLink } from "../../links/sentence-link.ts";
import type { Outcome } from "../../worker/lab.ts";
import type { TranslationChoice } from "../../worker/translation-desk.ts";
import { type Resolved, resolveView } from "../resolve.ts";
import { needsNewControls, withControlsOf } from "./earlier-controls.ts";
import { EXAMPLES } from "./examples.ts";
import { asksForFirstExample, FIRST_EXAMPLE } from "./first-example.ts";

export interface SentenceState extends Outcome {
  /** The same request, answered by the variant that is compared with. */
  compared: Analysis | null;
  view: SentenceView;
  /** Null until the view first changes. */
  belongings: Belongings | null;
  /** Null until the site's list of models has come. */
  resolved: Resolved | null;
  /** The analysis, or the address, is not yet that of the view. */
  busy: boolean;
  /** Why the model could not run. Trying again may help. */
  failure: string | null;
}

const NO_OUTCOME = { analysis: null, compared: null, problem: null, offers: null };

export const useSentence = create<SentenceState>(() => ({
  ...NO_OUTCOME,
  view: readSentenceLink("").view,
  belongings: null,
  resolved: null,
  busy: true,
  failure: null,
}));

export function translationChoice({ view, resolved }: SentenceState): TranslationChoice {
  const { source, target } = resolved!.setup;
  return { source, target, beams: view.greedy ? 1 : undefined };
}

/** Of the chosen model. Until the site's models are known, the page is laid out for a translator. */
export function modelKind({ resolved }: SentenceState): TaskKind {
  return resolved?.entry.kind ?? "translate";
}

export function showsTrace({ view, resolved }: SentenceState): boolean {
  return view.trace ? resolved !== null : view.translate && Boolean(resolved?.translates);
}

/** The analysis in the measures that the view asks for. */
export function shownAnalysis(state: SentenceState, which: "analysis" | "compared" = "analysis"): ShownAnalysis | null {
  const analysis = state[which];
  return analysis && showAnalysis(analysis, state.view.published);
}

/** The charts are not of the view, and will not be until a model has loaded. */
export function awaitsModel({ analysis, compared, resolved, view }: SentenceState): boolean {
  if (!analysis || !resolved) return false;
  if (analysis === FIRST_EXAMPLE) return !asksForFirstExample(view);
  return analysis.model.id !== resolved.pack.model || compared?.model.id !== resolved.compared?.pack.model;
}

/** Whether the address holds the view. The method page runs the same charts without. */
let linked = false;
let linkProblems: string[] = [];
const latest = new Latest();
/** The request that the outcome answers. */
let answered: string | null = null;

function reportOnLink(problems: string[]): void {
  if (problems.length > 0) notifyOfLink((linkProblems = [...linkProblems, ...problems]));
}

/** Without what only another kind of model can do. */
function fitToKind(view: SentenceView, kind: TaskKind): SentenceView {
  return {
    ...view,
    ...(kind !== "translate" && { translate: false, greedy: false, reference: undefined }),
    ...(kind !== "causal" && { after: 0, trace: false }),
    ...(kind === "masked" && { patch: undefined }),
  };
}

/** Stores a view, fitted to the site's models once they are known, and with an example if it has no sentence. */
function setView(wanted: SentenceView, belongings: Belongings | null): void {
  const { catalog } = useCatalog.getState();
  const { resolved, view: known } = catalog ? resolveView(wanted, catalog) : { resolved: null, view: wanted };
  const isKnown = resolved !== null && !resolved.linked;
  const view = isKnown ? fitToKind(known, resolved.entry.kind) : known;
  if (resolved) {
    reportOnLink(resolved.problems);
    labSupervisor.keepOnly(resolved.pack);
    translationSupervisor.keepOnly(resolved.pack);
    if (resolved.compared) comparedSupervisor.keepOnly(resolved.compared.pack);
    else comparedSupervisor.close();
  }
  const example = isKnown && view.clean === undefined && view.noisy === undefined && EXAMPLES[resolved.setup.source][0];
  useSentence.setState(({ resolved: before }) => ({
    view: example ? { ...view, clean: example.clean, noisy: example.noisy } : view,
    belongings: example ? null : belongings,
    // The same object if nothing in it has changed, so that a key does not redraw the pickers.
    resolved: JSON.stringify(resolved) === JSON.stringify(before) ? before : resolved,
  }));
}

function fitToCatalog(): void {
  const { view, belongings, resolved } = useSentence.getState();
  // Probes that the user has just removed are no fault of the link. Those of a model still to come were never here.
  const wereRemoved =
    resolved?.choice.probes === IN_BROWSER &&
    !resolved.linked &&
    !resolveView(view, useCatalog.getState().catalog!).resolved.probeNames.includes(IN_BROWSER);
  // Until there was a model, the words may have been split by the wrong language.
  setView(wereRemoved ? { ...view, probes: undefined } : view, resolved && belongings);
  completeAddress();
}

/** A hidden tab paints nothing, so it is not waited for. */
function afterPaint(): Promise<unknown> {
  return new Promise((resolve) => (document.hidden ? resolve(null) : requestAnimationFrame(() => setTimeout(resolve))));
}

async function analyzeView(signal: AbortSignal): Promise<void> {
  if (!useSentence.getState().resolved) {
    if (asksForFirstExample(useSentence.getState().view)) useSentence.setState({ analysis: FIRST_EXAMPLE });
    await loadCatalog();
    fitToCatalog();
    useCatalog.subscribe(() => {
      fitToCatalog();
      void refresh();
    });
  }
  const { view, resolved } = useSentence.getState();
  const { pack, setup, compared, awaited } = resolved!;
  const { clean = "", noisy = "", tags, control, maskBoth, error, after } = view;
  const request = { clean, noisy, tags, control, ...canonicalMasking(view), maskBoth, controlled: error - 1, after };
  const key = JSON.stringify([pack, setup, compared?.pack, compared?.setup, request]);
  if (resolved!.absent || resolved!.linked) {
    answered = null;
    useSentence.setState({ ...NO_OUTCOME, busy: true });
  }
  if (key === answered || awaited) return;
  useSentence.setState({ busy: true });
  const { analysis: before } = useSentence.getState();
  // A GPU takes a larger batch in nearly the same time.
  const status = labSupervisor.useStatus.getState();
  const isOnCpu = status.phase === "ready" && status.backend === "wasm";
  if (before && isOnCpu && !compared && needsNewControls(before, request)) {
    const early = await labSupervisor.run(pack, (lab) => lab.analyze(setup, { ...request, controlled: null }));
    const analysis = early.analysis && withControlsOf(before, early.analysis, request.controlled);
    if (analysis) {
      answered = null;
      useSentence.setState({ ...early, analysis, compared: null });
      await afterPaint();
      if (signal.aborted) return;
      releaseAddress();
    }
  }
  const outcome = await labSupervisor.run(pack, (lab) => lab.analyze(setup, request));
  // In turn, since each takes every core. A view that has moved on meanwhile must not start a Worker.
  if (compared?.pack.model !== useSentence.getState().resolved!.compared?.pack.model) return;
  const second =
    compared && (await comparedSupervisor.run(compared.pack, (lab) => lab.analyze(compared.setup, request)));
  useSentence.setState({ ...outcome, compared: second?.analysis ?? null });
  answered = key;
  void keepForOffline(pack);
}

/** The charts have been painted, if they changed. Now the address follows. */
function settle(signal: AbortSignal): void {
  if (signal.aborted) return;
  releaseAddress();
  useSentence.setState(({ resolved }) => ({ busy: Boolean(resolved?.awaited) }));
}

/** Brings the analysis up to date with the view, and resolves when it is. Also what "Try again" does. */
export function refresh(): Promise<void> {
  void latest.run(async (signal) => {
    useSentence.setState({ failure: null });
    await analyzeView(signal).catch((error: unknown) => {
      if (signal.aborted) return;
      if (error instanceof Superseded) return void refresh();
      answered = null;
      useSentence.setState({ ...NO_OUTCOME, failure: messageOf(error) });
    });
    if (isAddressHeld() && useSentence.getState().busy) void afterPaint().then(() => settle(signal));
    else settle(signal);
  });
  return latest.idle();
}

export function sourceLanguage(): Language | undefined {
  return knownLanguage(useSentence.getState().resolved?.setup.source);
}

function redraft(apply: (draft: Draft, language?: Language) => Draft, mode: HistoryMode): void {
  const { view: before, belongings: held } = useSentence.getState();
  const language = sourceLanguage();
  const { view, belongings } = apply({ view: before, belongings: held ?? belongingsOf(before, language) }, language);
  // The sentences or the model are no longer the link's.
  if (view.clean !== before.clean || view.noisy !== before.noisy || view.model !== before.model)
    notifyOfLink((linkProblems = []));
  setView(view, belongings);
  if (linked) holdAddress(writeSentenceLink(useSentence.getState().view), mode);
  void refresh();
}

export function changeView(change: Partial<SentenceView>, mode: HistoryMode = "push"): void {
  redraft((draft, language) => applyChange(draft, change, language), mode);
}

export function editClean(typing: Typing): void {
  redraft((draft, language) => applyTyping(draft, typing, language), "replace");
}

/** Whether two views ask the same of the model about their sentences. */
export function asksTheSame(a: SentenceView, b: SentenceView): boolean {
  const keys = [
    "clean",
    "noisy",
    "tags",
    "model",
    "variant",
    "precision",
    "source",
    "target",
    "reference",
    "greedy",
  ] as const;
  return keys.every((key) => a[key] === b[key]);
}

/** Says why something could not be done with `view`, for as long as the page shows that view. */
export function notifyOfView(message: string, view: SentenceView): void {
  notifyWhile(message, useSentence, (state) => asksTheSame(state.view, view));
}

/** Writes out what a link left to defaults. One that was not wholly read stays as it is, so that nothing is lost. */
function completeAddress(): void {
  releaseAddress();
  const { view, resolved } = useSentence.getState();
  if (linked && resolved && linkProblems.length === 0) setAddress(writeSentenceLink(view), "replace");
}

function openLink(fragment: string): void {
  const { view, problems } = readSentenceLink(fragment);
  notifyOfLink((linkProblems = problems));
  setView({ ...view, clean: view.clean ?? view.noisy, noisy: view.noisy ?? view.clean }, null);
  completeAddress();
  void refresh();
}

/** Keeps the view and the address in step, until the function that it gives is called. */
export function followSentenceLink(): () => void {
  linked = true;
  const stop = followAddress(openLink);
  return () => {
    linked = false;
    stop();
  };
}
