import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import {
  type Experiment,
  EXPERIMENT_KINDS,
  parseExperiment,
  shippedExperimentPath,
} from "../../../divergence/experiment/experiment-file.ts";
import type { Kept } from "../../client/kept-format.ts";
import { fetchParsed } from "../../fetch.ts";
import { numbered, type OwnResults } from "../own-work.ts";

export const PLACES = EXPERIMENT_KINDS;

/** Where on the page an experiment stands. One model's measures take the place of the systems'. */
export type Place = (typeof PLACES)[number];

export const placeOf = ({ kind }: Experiment): Place => (kind === "sweep" ? "sweep" : "comparison");

interface ExperimentsState {
  shipped: Partial<Record<Place, Experiment>>;
  /** Why shipped results are not here. */
  failures: Partial<Record<Place, string>>;
}

export const useExperiments = create<ExperimentsState>(() => ({ shipped: {}, failures: {} }));

export async function loadShipped(place: Place): Promise<void> {
  const fail = (message?: string): void =>
    useExperiments.setState(({ failures }) => ({ failures: { ...failures, [place]: message } }));
  fail(undefined);
  try {
    const experiment = await fetchParsed(shippedExperimentPath(place), parseExperiment);
    useExperiments.setState(({ shipped }) => ({ shipped: { ...shipped, [place]: experiment } }));
  } catch (error) {
    fail(messageOf(error));
  }
}

let loaded: Promise<unknown> | undefined;

/** Each by itself, so that one that fails does not hold the other back. */
export function loadShippedExperiments(): Promise<unknown> {
  return (loaded ??= Promise.all(PLACES.map(loadShipped)));
}

/** The user's own results, if the view names some for this place, or else the shipped ones. */
export function experimentAt(
  place: Place,
  { shipped }: ExperimentsState,
  kept: Kept<OwnResults>[],
  shown: string[] = [],
): { experiment: Experiment; own?: { id: string; name: string } } | undefined {
  const item = kept.find(({ id, work }) => shown.includes(id) && placeOf(work.experiment) === place);
  if (item)
    return { experiment: item.work.experiment, own: { id: item.id, name: numbered(item.work.file, item.copy) } };
  return shipped[place] && { experiment: shipped[place] };
}
