import { z } from "zod";
import type { SavedWork, SaveOptions } from "../../base/saved-work.ts";
import { addStoredSums, blocksOf, storedSumsSchema, storeSums } from "./stored.ts";
import type { StudySums } from "./sums.ts";

const count = z.int().nonnegative();

const stateSchema = z.object({
  place: z.object({ chunks: count, plans: count }),
  sentences: count,
  skipped: z.object({ count, first: z.array(z.object({ line: count, reason: z.string() })) }),
  sums: storedSumsSchema,
});

/** How far a study's sums reach: so many whole chunks, and so many plans of the next, in the order of measuring. */
export type Place = z.infer<typeof stateSchema>["place"];

export function saveSums(work: SavedWork, sums: StudySums, place: Place, options?: SaveOptions): Promise<void> {
  const { sentences, skipped } = sums;
  return work.save({ place, sentences, skipped, sums: storeSums(sums) }, { ...options, blocks: blocksOf(sums) });
}

/** Fills empty sums from the last save, if there is one. Adding to zero is exact, so no digit changes. */
export function restoreSums(work: SavedWork | undefined, sums: StudySums): Place {
  let place = { chunks: 0, plans: 0 };
  work?.restore(stateSchema, (state, blocks) => {
    addStoredSums(sums, state.sums, blocks);
    sums.sentences = state.sentences;
    sums.skip(state.skipped);
    place = state.place;
  });
  return place;
}
