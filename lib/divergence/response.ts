import { counted } from "../format.ts";
import { CORRUPTION_NAMES, type CorruptionType } from "../noise/divergence/types.ts";
import { divergentWords, type ScoredPair } from "./scored-pair.ts";

/** A tagged pair, and how it came about. */
export interface Shown {
  pair: ScoredPair;
  corruption?: {
    type: CorruptionType;
    original: ScoredPair;
    /** For each side, the words that the corruption made DIV. */
    changes: number[][];
  };
}

export const verdictOf = ({ divergent }: ScoredPair): string => (divergent ? "divergent" : "equivalent");

/** Reads the tagger's response in a sentence or two. */
export function readResponse({ pair, corruption }: Shown): string {
  const sides = [pair.source, pair.target];
  const flagged = sides.map(divergentWords);
  const flags = flagged.flat().length;
  if (!corruption) {
    const [english, french] = flagged.map(({ length }, side) => `${length} of ${sides[side].words.length}`);
    const words = flags === 0 ? "tags no word DIV" : `tags ${english} English and ${french} French words DIV`;
    return `The tagger calls the pair ${verdictOf(pair)}, and ${words}.`;
  }
  const { type, original, changes } = corruption;
  const found = flagged.flatMap((words, side) => words.filter((word) => changes[side].includes(word))).length;
  const scores = `from ${original.score.toFixed(2)} to ${pair.score.toFixed(2)}`;
  const verdict = `${pair.divergent === original.divergent ? "still" : "now"} ${verdictOf(pair)}`;
  const others = flags > found ? `, and tags ${flags - found} more` : "";
  return (
    `The ${CORRUPTION_NAMES[type]} takes the score ${scores}: ${verdict}. ` +
    `The tagger finds ${found} of ${counted(changes.flat().length, "affected word")}${others}.`
  );
}
