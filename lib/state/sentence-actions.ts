import { formatHead, type Head, toggleHead } from "../analysis/mask.ts";
import { messageOf } from "../errors.ts";
import type { ErrorType } from "../noise/error-types.ts";
import type { Analysis, ErrorAnalysis } from "../sentence/analysis.ts";
import { robustnessHeadsOf } from "../sentence/readings.ts";
import { carryErrors } from "../text/carry-errors.ts";
import { knownLanguage } from "../text/languages.ts";
import { replaceWord } from "../text/sentence.ts";
import { Superseded } from "./connection.ts";
import { labEngine } from "./engines.ts";
import { type Example, EXAMPLES } from "./examples.ts";
import { notify } from "./notices.ts";
import type { ModelChoice } from "./sentence-link.ts";
import { changeView, refresh, shownAnalysis, useSentence } from "./sentence.ts";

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

export function typeClean(text: string): void {
  const { view, resolved } = useSentence.getState();
  const { clean = "", noisy = "" } = view;
  const follows = noisy !== typedNoisy || noisy === "";
  changeView(
    {
      clean: text,
      noisy: follows ? carryErrors(clean, noisy, text, knownLanguage(resolved?.setup.source)) : noisy,
    },
    "replace",
  );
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
    const drawn = await labEngine.run(resolved.pack, (lab) => lab.inject(resolved.setup, clean, type, noisy));
    const unchanged = useSentence.getState().view.clean === clean;
    if (drawn !== null && unchanged) changeView({ noisy: drawn, error: 1, probe: undefined });
  } catch (error) {
    if (!(error instanceof Superseded)) notify(messageOf(error));
  }
}

/** Replaces a word of the noisy sentence, and has the charts follow it. */
export function pickReplacement({ noisy, words, errors }: Analysis, word: number, text: string): void {
  const earlier = errors.filter((error) => error.word < word).length;
  changeView({ noisy: replaceWord(noisy, words[word], text), error: earlier + 1, probe: undefined });
}

export function pickExample({ clean, noisy }: Example): void {
  changeView({ clean, noisy, error: 1, probe: undefined, reference: undefined });
}

/** An example gives way to one in the new source language; the user's own text stays. */
export function pickModel(change: Partial<ModelChoice>): void {
  const { view } = useSentence.getState();
  const isExample = Object.values(EXAMPLES)
    .flat()
    .some(({ clean, noisy }) => clean === view.clean && noisy === view.noisy);
  const fresh = isExample && ("model" in change || "source" in change) && { clean: undefined, noisy: undefined };
  // A reference is in one language, and of one sentence.
  const reference = fresh || "target" in change ? undefined : view.reference;
  changeView({ revision: undefined, comparedRevision: undefined, probes: undefined, reference, ...fresh, ...change });
}

export function toggleMask(head: Head): void {
  changeView({ mask: toggleHead(useSentence.getState().view.mask, head) });
}

/** Shows a head's attention. Selecting it again goes back to the Robustness Head. */
export function selectHead(head: Head): void {
  const current = useSentence.getState().view.head;
  changeView({ head: current && formatHead(current) === formatHead(head) ? undefined : head });
}

/** Those of the unmasked model, so that a second press changes nothing. */
export async function maskRobustnessHeads(): Promise<void> {
  await refresh();
  const state = useSentence.getState();
  const analysis = shownAnalysis(state);
  if (!analysis) return;
  const { error, unmasked = error } = selectedError(analysis, state.view.error);
  if (unmasked) changeView({ mask: robustnessHeadsOf(unmasked) });
}
