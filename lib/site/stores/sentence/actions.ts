import { messageOf } from "../../../base/errors.ts";
import { formatHead, type Head, type MaskEntry, toggleEntry } from "../../../model/mask.ts";
import type { ErrorType } from "../../../noise/error-types.ts";
import type { Analysis, ErrorAnalysis } from "../../../sentence/analysis.ts";
import { ownWord, readableWords } from "../../../sentence/readable-words.ts";
import { robustnessHeadsOf } from "../../../sentence/readings.ts";
import type { Keystroke } from "../../../text/anchors.ts";
import { replaceWord } from "../../../text/sentence.ts";
import type { Tag } from "../../../text/tags.ts";
import { isApplied, type Patch } from "../../../tracing/patch.ts";
import { Superseded } from "../../client/connection.ts";
import { labSupervisor } from "../../client/supervisors.ts";
import type { ModelChoice } from "../../links/sentence-link.ts";
import { type Example, EXAMPLES } from "./examples.ts";
import {
  changeView,
  editClean,
  notifyOfView,
  refresh,
  shownAnalysis,
  sourceLanguage,
  useSentence,
} from "./sentence.ts";

/** The noisy sentence as the user last typed it. No edit of the clean one may overwrite that. */
let typedNoisy: string | null = null;

/** The error that the charts follow, with and without the mask. */
export function selectedError(
  analysis: Analysis,
  position: number,
): { error?: ErrorAnalysis; unmasked?: ErrorAnalysis } {
  const index = Math.min(position, analysis.errors.length) - 1;
  return { error: analysis.errors[index], unmasked: analysis.unmasked?.errors[index] };
}

export function typeClean(clean: string, keystroke?: Keystroke): void {
  const { noisy = "" } = useSentence.getState().view;
  editClean({ clean, keystroke, noisyFollows: noisy !== typedNoisy || noisy === "" });
}

export function typeNoisy(text: string): void {
  typedNoisy = text;
  changeView({ noisy: text }, "replace");
}

export async function inject(type: ErrorType): Promise<void> {
  const { view, resolved } = useSentence.getState();
  const { clean = "", noisy = "" } = view;
  if (!resolved || resolved.awaited) return;
  try {
    const drawn = await labSupervisor.run(resolved.pack, (lab) =>
      lab.inject(resolved.setup, { clean, tags: view.tags }, type, noisy),
    );
    const unchanged = useSentence.getState().view.clean === clean;
    if (drawn !== null && unchanged) changeView({ noisy: drawn, error: 1, after: 0, probe: undefined });
  } catch (error) {
    if (!(error instanceof Superseded)) notifyOfView(messageOf(error), view);
  }
}

/** Replaces a word of the noisy sentence, and has the charts follow it. */
export function pickReplacement(analysis: Analysis, word: number, text: string): void {
  const { noisy, words, errors } = analysis;
  const earlier = errors.filter((error) => ownWord(analysis, error) < word).length;
  changeView({ noisy: replaceWord(noisy, words[word], text), error: earlier + 1, after: 0, probe: undefined });
}

/** `position` counts from 1. */
export function followError(position: number): void {
  changeView({ error: position, after: 0, probe: undefined });
}

/** Has the charts read a decoder-only model at a noisy word, for the last error up to that word. */
export function readAt(analysis: Analysis, word: number): void {
  const index = analysis.errors.findLastIndex((error) => readableWords(analysis, error).includes(word));
  const isOther = analysis.errors[index] !== selectedError(analysis, useSentence.getState().view.error).error;
  changeView({
    after: readableWords(analysis, analysis.errors[index]).indexOf(word),
    ...(isOther && { error: index + 1, probe: undefined }),
  });
}

/** `word` is of the clean sentence. No tag puts the tagger's back. */
export function correctTag({ clean }: Analysis, word: number, tag: Tag | undefined): void {
  const { view } = useSentence.getState();
  // The words on the page may trail what was typed, and then have other places.
  if (view.clean !== clean) return;
  const tags = { ...view.tags };
  if (tag) tags[word] = tag;
  else delete tags[word];
  changeView({ tags });
}

export function pickExample({ clean, noisy }: Example): void {
  changeView({ clean, noisy, error: 1, after: 0, probe: undefined });
}

/** An example gives way to one in the new source language; the user's own text stays. */
export function pickModel(change: Partial<ModelChoice>): void {
  const { view } = useSentence.getState();
  const isExample = Object.values(EXAMPLES)
    .flat()
    .some(({ clean, noisy }) => clean === view.clean && noisy === view.noisy);
  const language = sourceLanguage();
  changeView({ revision: undefined, comparedRevision: undefined, probes: undefined, ...change });
  // A reference is in one language, and tags and a control are of words that another language splits otherwise.
  if (useSentence.getState().view.target !== view.target) changeView({ reference: undefined }, "replace");
  if (sourceLanguage() === language) return;
  const fresh = isExample && { clean: undefined, noisy: undefined, after: 0 };
  changeView({ tags: {}, control: undefined, ...fresh }, "replace");
}

export function toggleMask(entry: MaskEntry): void {
  const { view, resolved } = useSentence.getState();
  changeView({ mask: toggleEntry(view.mask, entry, resolved!.entry.heads) });
}

/** Applying it again takes it off. */
export function togglePatch(patch: Patch): void {
  changeView({ patch: isApplied(patch, useSentence.getState().view.patch) ? undefined : patch });
}

/** Shows a head's attention. Selecting it again goes back to the Robustness Head. */
export function selectHead(head: Head): void {
  const current = useSentence.getState().view.head;
  changeView({ head: current && formatHead(current) === formatHead(head) ? undefined : head });
}

/** Those of the unmasked model, so that a second press changes nothing. */
export async function maskRobustnessHeads(isStillWanted = (): boolean => true): Promise<void> {
  await refresh();
  if (!isStillWanted()) return;
  const state = useSentence.getState();
  const analysis = shownAnalysis(state);
  if (!analysis) return;
  const { error, unmasked = error } = selectedError(analysis, state.view.error);
  if (unmasked) changeView({ mask: robustnessHeadsOf(unmasked) });
}
