import { create } from "zustand";
import { messageOf, UserError } from "../../../base/errors.ts";
import { megabytes } from "../../../base/format.ts";
import { parseJson } from "../../../base/parse.ts";
import { type Experiment, parseExperiment } from "../../../divergence/experiment/experiment-file.ts";
import type { Refusal } from "../../client/refusal.ts";
import { newId } from "../../client/shelf.ts";
import { ownResults } from "../own-work.ts";
import { showOwn } from "./divergence.ts";
import { type Place, placeOf } from "./experiments.ts";

const MAX_BYTES = 50e6;

/** Why files of the last drop were not read. */
export const useResultsDrop = create<{ refusals: Refusal[] }>(() => ({ refusals: [] }));

async function readResults(file: File): Promise<Experiment> {
  const { name, size } = file;
  if (size > MAX_BYTES) throw new UserError(`${name} has ${megabytes(size)} MB; the limit is ${megabytes(MAX_BYTES)}.`);
  return parseExperiment(parseJson(new Uint8Array(await file.arrayBuffer()), name), name);
}

/** They take the place of any others of their kind. */
export function showResults(id: string): void {
  const place = placeOf(ownResults.find(id)!.work.experiment);
  const rivals = ownResults.use.getState().items.filter(({ work }) => placeOf(work.experiment) === place);
  showOwn(
    [id],
    rivals.map((item) => item.id),
  );
}

/** Gives the place of the last file, if all were opened. A refused one leaves what is shown as it is. */
export async function openResults(files: File[]): Promise<Place | undefined> {
  await ownResults.load();
  const refusals: Refusal[] = [];
  let place: Place | undefined;
  for (const file of files) {
    try {
      const [id, experiment] = [newId(), await readResults(file)];
      ownResults.put(id, { file: file.name, experiment });
      showResults(id);
      place = placeOf(experiment);
    } catch (error) {
      refusals.push({ message: messageOf(error) });
    }
  }
  useResultsDrop.setState({ refusals });
  return refusals.length > 0 ? undefined : place;
}
