import type { Alignment } from "../text/align.ts";
import type { Word } from "../text/words.ts";

/** The two words at which an error is measured. */
export interface ReadPlace {
  clean: number;
  noisy: number;
  /** How many words that lies after the error's own. */
  after: number;
}

/** By difference. Only words that the two sentences spell alike count as later ones. */
export function readPlaces(
  { cleanOf, differences }: Alignment,
  words: Record<"clean" | "noisy", readonly Word[]>,
  after = 0,
): ReadPlace[] {
  const shared = cleanOf.flatMap((clean, noisy) =>
    clean !== null && words.clean[clean].text === words.noisy[noisy].text ? [{ clean, noisy }] : [],
  );
  return differences.map((difference) => {
    const later = shared.filter(({ noisy }) => noisy > difference.noisy).slice(0, after);
    const { clean, noisy } = later.at(-1) ?? difference;
    return { clean, noisy, after: later.length };
  });
}
