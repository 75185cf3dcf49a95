import type { WordOrder } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import type { Tag } from "../tags.ts";
import { hasTag, isCapitalised } from "./context.ts";
import { type Move, WRONG_MOVES } from "./wrong-moves.ts";
import { rightPlaces } from "./right-moves.ts";

/** Of two neighbours that swap, the one whose tag comes first is said to move. */
const MOVERS: readonly Tag[] = ["ADV", "PART", "ADJ", "PRON", "DET", "NUM", "ADP", "AUX", "VERB"];

/** A swap of neighbours is a move of either. This picks the one that the aligner does. */
function asAligned<T extends { word: number; place: number }>({ tags }: Sentence, move: T): T {
  if (Math.abs(move.word - move.place) !== 1) return move;
  const rank = (index: number): number => (MOVERS.includes(tags[index]) ? MOVERS.indexOf(tags[index]) : MOVERS.length);
  const [word, place] = [move.word, move.place].sort((a, b) => rank(a) - rank(b) || a - b);
  return { ...move, word, place };
}

// Whether the first word may move depends on all the others, so a sentence's moves are found together, once.
const found = new WeakMap<Sentence, Move[]>();

function movesOf(sentence: Sentence): Move[] {
  const moves =
    found.get(sentence) ??
    sentence.words
      .flatMap((_, word) => WRONG_MOVES.flatMap((find) => find(sentence, word) ?? []))
      .map((move) => asAligned(sentence, move));
  found.set(sentence, moves);
  return moves;
}

/** Moving a capital would be a second change, and an easy clue. */
function drawnMoves(sentence: Sentence): Move[] {
  const startOf = ({ word, place }: Move): number => Math.min(word, place);
  const opensQuote = (start: number): boolean => isCapitalised(sentence, start) && hasTag(sentence, start - 1, "PUNCT");
  const moves = movesOf(sentence).filter((move) => !opensQuote(startOf(move)));
  const inner = moves.filter((move) => startOf(move) > 0);
  return inner.length > 0 ? inner : moves;
}

export const order: WordOrder = {
  wrongPlaces: (sentence, word) => [
    ...new Set(drawnMoves(sentence).flatMap((move) => (move.word === word ? move.place : []))),
  ],
  isSure(sentence, word, place) {
    const asked = asAligned(sentence, { word, place });
    return movesOf(sentence).some((move) => move.isSure && move.word === asked.word && move.place === asked.place);
  },
  rightPlaces,
};
