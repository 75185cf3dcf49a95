import { create } from "zustand";
import { shareHistoryEntry } from "../../links/address.ts";
import type { SentenceView } from "../../links/sentence-link.ts";
import { type Example, EXAMPLES } from "./examples.ts";
import { changeView, useSentence } from "./sentence.ts";

/** `before` is the user's own view. Null while there is no tour. */
export const useTour = create<{ tour: { stop: number; before: SentenceView } | null }>(() => ({ tour: null }));

function tourExample(source: string): Example {
  return EXAMPLES[source][0];
}

/** Back, or a pasted link, has put a view of the user's own in place of the tour's. */
function leave(): void {
  removeEventListener("hashchange", leave);
  shareHistoryEntry(false);
  useTour.setState({ tour: null });
}

/** The whole tour is one entry of the history, so that Back leads straight to the user's own analysis. */
export function startTour(): void {
  const { view, resolved } = useSentence.getState();
  const { clean, noisy } = tourExample(resolved!.setup.source);
  useTour.setState(({ tour }) => ({ tour: { stop: 0, before: tour?.before ?? view } }));
  changeView({
    clean,
    noisy,
    error: 1,
    after: 0,
    tags: {},
    control: undefined,
    reference: undefined,
    mask: [],
    maskBoth: false,
    ablation: "zero",
    patch: undefined,
    grid: "knockouts",
    published: false,
    probe: undefined,
    measure: "gain",
    head: undefined,
    attention: "tags",
    corpusMean: false,
  });
  shareHistoryEntry(true);
  addEventListener("hashchange", leave);
}

export function goToStop(stop: number): void {
  useTour.setState(({ tour }) => ({ tour: tour && { ...tour, stop } }));
}

/** Gives the user's analysis back, whatever was done to the example. Only a sentence typed on the way takes its place. */
export function endTour(): void {
  const { before } = useTour.getState().tour!;
  const { clean } = useSentence.getState().view;
  leave();
  const isExample = Object.values(EXAMPLES).some((examples) => examples.some((example) => example.clean === clean));
  if (isExample || !clean?.trim()) changeView(before);
}
