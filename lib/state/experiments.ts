import { create } from "zustand";
import { messageOf, UserError } from "../errors.ts";
import {
  type Experiment,
  EXPERIMENT_KINDS,
  parseExperiment,
  shippedExperimentPath,
} from "../experiment/experiment-file.ts";
import { megabytes } from "../format.ts";
import { parseJson } from "../parse.ts";
import { fetchParsed } from "../web/site.ts";

const MAX_BYTES = 50e6;

/** Where on the page an experiment stands. One model's measures take the place of the systems'. */
export type Place = (typeof EXPERIMENT_KINDS)[number];

interface ExperimentsState {
  shipped: Partial<Record<Place, Experiment>>;
  /** These live in this tab alone, so no link names them. */
  dropped: Partial<Record<Place, { file: string; experiment: Experiment }>>;
  /** Why the shipped results are not here, and why the last drop was not read. */
  failure: string | null;
  refusal: string | null;
}

export const useExperiments = create<ExperimentsState>(() => ({
  shipped: {},
  dropped: {},
  failure: null,
  refusal: null,
}));

export async function loadShippedExperiments(): Promise<void> {
  useExperiments.setState({ failure: null });
  try {
    const [sweep, comparison] = await Promise.all(
      EXPERIMENT_KINDS.map((kind) => fetchParsed(shippedExperimentPath(kind), parseExperiment)),
    );
    useExperiments.setState({ shipped: { sweep, comparison } });
  } catch (error) {
    useExperiments.setState({ failure: messageOf(error) });
  }
}

export const isResultsFile = ({ name }: File): boolean => /\.jsonl?$/i.test(name);

async function readResults(file: File): Promise<Experiment> {
  const { name, size } = file;
  if (/\.jsonl$/i.test(name)) {
    throw new UserError(`${name} is not a file of results. Make one from outputs with errata diverge measure --out.`);
  }
  if (size > MAX_BYTES) throw new UserError(`${name} has ${megabytes(size)} MB; the limit is ${megabytes(MAX_BYTES)}.`);
  return parseExperiment(parseJson(new Uint8Array(await file.arrayBuffer()), name), name);
}

/** Gives the place of the last file that was opened. A refused one leaves what is shown as it is. */
export async function openResults(files: File[]): Promise<Place | undefined> {
  const refusals: string[] = [];
  const dropped: ExperimentsState["dropped"] = {};
  let place: Place | undefined;
  for (const file of files) {
    try {
      const experiment = await readResults(file);
      place = experiment.kind === "sweep" ? "sweep" : "comparison";
      const taken = dropped[place]?.file;
      if (taken) throw new UserError(`${file.name} was not opened: it would take the place of ${taken}.`);
      dropped[place] = { file: file.name, experiment };
    } catch (error) {
      refusals.push(messageOf(error));
    }
  }
  useExperiments.setState((state) => ({
    dropped: { ...state.dropped, ...dropped },
    refusal: refusals.join(" ") || null,
  }));
  return refusals.length > 0 ? undefined : place;
}

export function closeResults(place: Place): void {
  useExperiments.setState(({ dropped }) => ({ dropped: { ...dropped, [place]: undefined } }));
}
