import { counted } from "../../base/format.ts";
import { divergentWords } from "../scored-pair.ts";
import { CORRUPTION_NAMES, type CorruptionType } from "../synthetic/types.ts";
import type { CheckedPair, Flaw } from "./verdict.ts";

/** A tagged pair, and how it came about. */
export interface Shown {
  pair: CheckedPair;
  corruption?: {
    type: CorruptionType;
    original: CheckedPair;
    /** For each side, the words that the corruption made DIV. */
    changes: number[][];
  };
}

export const labelOf = ({ divergent }: CheckedPair): string => (divergent ? "divergent" : "equivalent");

const FLAW_READINGS: Record<Flaw, string> = {
  number: "Each side has a number that the other lacks.",
  negation: "One side is negated, and the other has no word that could stand for that.",
  copy: "One side is a copy of the other, so this is no translation, whatever its score.",
  language: "A side seems to be in another language than its box’s, so a filter drops the pair, whatever its score.",
};

/** Reads the tagger's response in a sentence or two. */
export function readResponse({ pair, corruption }: Shown): string {
  if (pair.flaw) return FLAW_READINGS[pair.flaw];
  const sides = [pair.source, pair.target];
  const flagged = sides.map(divergentWords);
  const flags = flagged.flat().length;
  if (!corruption) {
    const [english, french] = flagged.map(({ length }, side) => `${length} of ${sides[side].words.length}`);
    const words = flags === 0 ? "tags no word DIV" : `tags ${english} English and ${french} French words DIV`;
    return `The tagger calls the pair ${labelOf(pair)}, and ${words}.`;
  }
  const { type, original, changes } = corruption;
  const found = flagged.flatMap((words, side) => words.filter((word) => changes[side].includes(word))).length;
  const scores = `from ${original.score.toFixed(2)} to ${pair.score.toFixed(2)}`;
  const verdict = `${pair.divergent === original.divergent ? "still" : "now"} ${labelOf(pair)}`;
  const others = flags > found ? `, and tags ${flags - found} more` : "";
  return (
    `The ${CORRUPTION_NAMES[type]} takes the score ${scores}: ${verdict}. ` +
    `The tagger finds ${found} of ${counted(changes.flat().length, "affected word")}${others}.`
  );
}
