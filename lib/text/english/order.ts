import type { WordOrder } from "../grammar.ts";
import { swapRank } from "../moves.ts";
import type { Sentence } from "../sentence.ts";
import { hasTag, isCapitalised } from "./context.ts";
import { rightPlaces } from "./right-moves.ts";
import { COMMON_MOVES, type Move, type MoveFinder, RARE_MOVES } from "./wrong-moves.ts";

/** A swap of neighbours is a move of either. This picks the one that the aligner does. */
function asAligned<T extends { word: number; place: number }>({ tags }: Sentence, move: T): T {
  if (Math.abs(move.word - move.place) !== 1) return move;
  const rank = (index: number): number => swapRank(tags[index]);
  const [word, place] = [move.word, move.place].sort((a, b) => rank(a) - rank(b) || a - b);
  return { ...move, word, place };
}

interface Moves {
  all: Move[];
  drawn: Move[];
}

function findMoves(sentence: Sentence): Moves {
  const movesBy = (finders: readonly MoveFinder[]): Move[] =>
    sentence.words
      .flatMap((_, word) => finders.flatMap((find) => find(sentence, word) ?? []))
      .map((move) => asAligned(sentence, move));
  const common = movesBy(COMMON_MOVES);
  const all = [...common, ...movesBy(RARE_MOVES)];

  // Moving a capital would be a second change, and an easy clue.
  const startOf = ({ word, place }: Move): number => Math.min(word, place);
  const opensQuote = (start: number): boolean => isCapitalised(sentence, start) && hasTag(sentence, start - 1, "PUNCT");
  const isInner = (move: Move): boolean => startOf(move) > 0 && !opensQuote(startOf(move));
  if (common.some((move) => move.isSure && isInner(move))) return { all, drawn: common.filter(isInner) };
  return { all, drawn: all.filter(all.some(isInner) ? isInner : (move) => startOf(move) === 0) };
}

// Which moves are drawn depends on all the others, so a sentence's moves are found together, once.
const found = new WeakMap<Sentence, Moves>();

function movesOf(sentence: Sentence): Moves {
  if (!found.has(sentence)) found.set(sentence, findMoves(sentence));
  return found.get(sentence)!;
}

export const order: WordOrder = {
  wrongPlaces: (sentence, word) => [
    ...new Set(movesOf(sentence).drawn.flatMap((move) => (move.word === word ? move.place : []))),
  ],
  isSure(sentence, word, place) {
    const asked = asAligned(sentence, { word, place });
    return movesOf(sentence).all.some((move) => move.isSure && move.word === asked.word && move.place === asked.place);
  },
  rightPlaces,
};
