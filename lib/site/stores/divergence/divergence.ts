import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import { quoted } from "../../../base/format.ts";
import { Latest } from "../../../base/latest.ts";
import type { Experiment } from "../../../divergence/experiment/experiment-file.ts";
import type { Shown } from "../../../divergence/filter/response.ts";
import type { CheckedPair } from "../../../divergence/filter/verdict.ts";
import { type Fault, isFault } from "../../../divergence/judge.ts";
import { divergentWords } from "../../../divergence/scored-pair.ts";
import { CORRUPTION_NAMES, type CorruptionType } from "../../../divergence/synthetic/types.ts";
import { isTaggerLoaded, keepTaggerForOffline, withTagger } from "../../client/divergence-supervisor.ts";
import { notify, notifyOfLink } from "../../client/notices.ts";
import { followAddress, type HistoryMode, setAddress } from "../../links/address.ts";
import {
  type DivergenceView,
  readDivergenceLink,
  type ResultsView,
  writeDivergenceLink,
} from "../../links/divergence-link.ts";
import type { TaggerFacts } from "../../worker/divergence-desk.ts";
import { keptAmong, ownResults, ownSurveys } from "../own-work.ts";
import { PAIR_EXAMPLES } from "./examples.ts";
import { experimentAt, loadShippedExperiments, PLACES, useExperiments } from "./experiments.ts";

interface DivergenceState {
  view: DivergenceView;
  /** Of the last view that was tagged, which trails the view while someone types. */
  shown: Shown | Fault | null;
  tagger?: TaggerFacts;
  /** Each box holds the other's language. */
  swapped: boolean;
  busy: boolean;
  /** The corruption that is being made. The first waits for a download. */
  corrupting: CorruptionType | null;
  /** Why the last corruption could not be made. */
  obstacle: string | null;
  failure: string | null;
}

export const useDivergence = create<DivergenceState>(() => ({
  view: readDivergenceLink("").view,
  shown: null,
  swapped: false,
  busy: true,
  corrupting: null,
  obstacle: null,
  failure: null,
}));

const latest = new Latest();

function shownOf(view: DivergenceView, [pair, original]: (CheckedPair | Fault)[]): Shown | Fault {
  if (isFault(pair)) return pair;
  const { corruption: type, sourceChanges, targetChanges } = view;
  if (!type || !original || isFault(original)) return { pair };
  return { pair, corruption: { type, original, changes: [sourceChanges, targetChanges] } };
}

/** Brings the tags up to date with the view. */
export async function refreshTags(): Promise<void> {
  await latest.run(async (signal) => {
    useDivergence.setState({ busy: true, failure: null });
    const { view } = useDivergence.getState();
    const { source = "", target = "", original } = view;
    const pairs = [source, ...(original ? [original] : [])].map((text) => ({ source: text, target }));
    try {
      const [outcomes, tagger, swapped] = await withTagger((desk) =>
        Promise.all([desk.tag(pairs), desk.facts(), desk.isSwapped(pairs[0])]),
      );
      useDivergence.setState({ shown: shownOf(view, outcomes), tagger, swapped, busy: signal.aborted });
      void keepTaggerForOffline();
    } catch (error) {
      // A request that waits would only start the failed download again.
      latest.stop();
      useDivergence.setState({ shown: null, failure: messageOf(error), busy: false });
    }
  });
}

function show(view: DivergenceView): void {
  useDivergence.setState({ view, obstacle: null });
  // After a failure, a keystroke must not start the tagger's download again; "Try again" does.
  if (!useDivergence.getState().failure || isTaggerLoaded()) void refreshTags();
}

/** What `change` leaves out of a corruption is dropped, since it no longer describes the pair. */
export function changePair(change: Partial<DivergenceView>, mode: HistoryMode = "push"): void {
  const uncorrupted = { corruption: undefined, original: undefined, sourceChanges: [], targetChanges: [] };
  const view = { ...useDivergence.getState().view, ...uncorrupted, ...change };
  setAddress(writeDivergenceLink(view), mode);
  show(view);
}

export function chooseResults(change: Partial<ResultsView>): void {
  const view = { ...useDivergence.getState().view, ...change };
  setAddress(writeDivergenceLink(view), "replace");
  useDivergence.setState({ view });
}

/** Shows the user's work of these ids, and no longer that of the `hidden` ones. */
export function showOwn(ids: string[], hidden: string[]): void {
  const others = useDivergence.getState().view.own?.filter((id) => !hidden.includes(id)) ?? [];
  const own = [...new Set([...ids, ...others])];
  chooseResults({ own: own.length > 0 ? own : undefined });
}

/** Always from the pair as it was before any corruption. */
export async function corrupt(type: CorruptionType): Promise<void> {
  const { view } = useDivergence.getState();
  const { source = "", target = "", original = source } = view;
  useDivergence.setState({ corrupting: type, obstacle: null });
  try {
    const made = await withTagger(async (desk) => desk.corrupt({ source: original, target }, type, source));
    const now = useDivergence.getState();
    // Only another pair, or a press on another type, makes it unwanted.
    if (now.view.source !== view.source || now.view.target !== view.target || now.corrupting !== type) return;
    if ("reason" in made) {
      return useDivergence.setState({ obstacle: `No ${CORRUPTION_NAMES[type]} is possible: ${made.reason}.` });
    }
    const [sourceChanges, targetChanges] = [made.source, made.target].map(divergentWords);
    changePair({ source: made.source.text, original, corruption: type, sourceChanges, targetChanges });
  } catch (error) {
    notify(messageOf(error));
  } finally {
    useDivergence.setState(({ corrupting }) => ({ corrupting: corrupting === type ? null : corrupting }));
  }
}

/** What a link names that only the browser's store and the results can tell of. */
async function checkLink(fragment: string): Promise<void> {
  await Promise.all([ownSurveys.load(), ownResults.load(), loadShippedExperiments()]);
  if (fragment !== location.hash) return;
  const { view, problems } = readDivergenceLink(fragment);
  const { test, beams, own } = view;
  keptAmong(own, [ownSurveys, ownResults], problems);
  const experiments = PLACES.map(
    (place) => experimentAt(place, useExperiments.getState(), ownResults.use.getState().items, own)?.experiment,
  );
  const noneHas = (has: (experiment: Experiment) => boolean): boolean => experiments.every((one) => one && !has(one));
  if (test !== undefined && noneHas(({ tests }) => tests.some(({ name }) => name === test)))
    problems.push(`The results have no test set ${quoted(test)}, so they show their first.`);
  if (beams !== undefined && noneHas((one) => one.beams.includes(beams)))
    problems.push(`The results have no beam size of ${beams}, so they show their widest.`);
  notifyOfLink(problems);
}

/** Keeps the view and the address in step, until the function that it gives is called. */
export function followDivergenceLink(): () => void {
  return followAddress((fragment) => {
    const { view, problems } = readDivergenceLink(fragment);
    const [{ source, target }] = PAIR_EXAMPLES;
    const whole = (view.source ?? view.target ?? view.original) === undefined ? { ...view, source, target } : view;
    notifyOfLink(problems);
    if (problems.length === 0) setAddress(writeDivergenceLink(whole), "replace");
    show(whole);
    void checkLink(location.hash);
  });
}
