import { isSpelledAlike } from "./anchors.ts";
import { DEFAULT_LANGUAGE, type Language, WORD_LISTS } from "./languages.ts";
import { type Pair, pairWords } from "./pairing.ts";
import { plain } from "./spelling.ts";
import type { Tag } from "./tags.ts";

/** A run of words that both sentences have, in different places. */
export interface Move extends Pair {
  length: number;
}

/** What is known of the clean sentence. */
export interface Known {
  language?: Language;
  tags?: readonly Tag[];
}

/** When two neighbours swap, the one whose tag comes first here is said to have moved. */
const MOBILITY: readonly Tag[] = ["ADV", "PART", "ADJ", "PRON", "DET", "NUM", "ADP", "AUX", "VERB"];
/** Further off, a "the" that is missing and a "the" too many are two errors. */
const FURTHEST_FOR_SHORT_WORDS = 3;

function keptOf(clean: string[], noisy: string[], pairs: readonly Pair[]): Pair[] {
  return pairs.filter((pair) => clean[pair.clean] === noisy[pair.noisy]);
}

function unpaired(length: number, paired: readonly number[]): Set<number> {
  const all = new Set(Array(length).keys());
  for (const word of paired) all.delete(word);
  return all;
}

function findMoves(clean: string[], noisy: string[], pairs: readonly Pair[], language: Language): Move[] {
  const kept = keptOf(clean, noisy, pairs);
  const { ARTICLES, PREPOSITIONS } = WORD_LISTS[language];
  const lost = unpaired(
    clean.length,
    kept.map((pair) => pair.clean),
  );
  const gained = unpaired(
    noisy.length,
    kept.map((pair) => pair.noisy),
  );
  const passed = (from: number, to: number): number =>
    kept.filter((pair) => pair.clean < from !== pair.noisy < to).length;
  const moves: Move[] = [];
  for (const from of lost) {
    const word = plain(clean[from]);
    if (!/[\p{L}\p{N}]/u.test(word)) continue;
    const [to] = [...gained]
      .filter((at) => noisy[at] === clean[from])
      .sort((a, b) => passed(from, a) - passed(from, b));
    // Where each has a word in its place, there are two replacements.
    const isReplaced = (side: keyof Pair, at: number): boolean => pairs.some((pair) => pair[side] === at);
    if (to === undefined || (isReplaced("clean", from) && isReplaced("noisy", to))) continue;
    let length = 1;
    while (lost.has(from + length) && gained.has(to + length) && clean[from + length] === noisy[to + length]) length++;
    const isShort = length === 1 && (ARTICLES.has(word) || PREPOSITIONS.has(word));
    if (isShort && passed(from, to) > FURTHEST_FOR_SHORT_WORDS) continue;
    for (let step = 0; step < length; step++) {
      lost.delete(from + step);
      gained.delete(to + step);
    }
    moves.push({ clean: from, noisy: to, length });
  }
  return moves;
}

/** A word that has swapped with a neighbour whose spelling changed too: "buy always" for "always buys". */
function movesPastReplaced(clean: string[], noisy: string[], pairs: readonly Pair[]): Move[] {
  const isLoose = (side: keyof Pair, words: string[], word: number): boolean =>
    word in words && !pairs.some((pair) => pair[side] === word);
  const hasSwapped = (pair: Pair, step: number): boolean => {
    const [lost, gained] = [pair.clean + step, pair.noisy - step];
    if (!isLoose("clean", clean, lost) || !isLoose("noisy", noisy, gained)) return false;
    return clean[lost] !== noisy[gained] && isSpelledAlike(clean[lost], noisy[gained]);
  };
  // Only a pair beside a break in the alignment can be one.
  const isAtBreak = (pair: Pair, index: number): boolean =>
    [-1, 1].some((step) => pairs[index + step]?.clean !== pair.clean + step);
  return pairs
    .filter((pair, index) => isAtBreak(pair, index) && clean[pair.clean] === noisy[pair.noisy])
    .filter((pair) => /[\p{L}\p{N}]/u.test(clean[pair.clean]) && (hasSwapped(pair, 1) || hasSwapped(pair, -1)))
    .map((pair) => ({ ...pair, length: 1 }));
}

/** Lower for the word that is said to have moved, of two that swap. */
export function swapRank(tag: Tag): number {
  return MOBILITY.includes(tag) ? MOBILITY.indexOf(tag) : MOBILITY.length;
}

/** The move itself, or that of the one neighbour that it passes. */
function likelierOf(move: Move, clean: string[], kept: readonly Pair[], tags: Known["tags"] = []): Move {
  const passed = kept.filter((pair) => pair.clean < move.clean !== pair.noisy < move.noisy);
  const [other] = passed;
  if (move.length > 1 || passed.length !== 1 || !/[\p{L}\p{N}]/u.test(clean[other.clean])) return move;
  if (Math.abs(other.clean - move.clean) !== 1 || Math.abs(other.noisy - move.noisy) !== 1) return move;
  const rank = ({ clean: word }: Pair): number => swapRank(tags[word]);
  return (rank(other) - rank(move) || other.clean - move.clean) < 0 ? { ...other, length: 1 } : move;
}

/** The words that have moved, and the pairing of all the others. */
export function pairWithMoves(
  clean: string[],
  noisy: string[],
  { language = DEFAULT_LANGUAGE, tags }: Known,
): { pairs: Pair[]; moves: Move[] } {
  const pairs = pairWords(clean, noisy, language);
  const kept = keptOf(clean, noisy, pairs);
  const found = findMoves(clean, noisy, pairs, language).map((move) => likelierOf(move, clean, kept, tags));
  found.push(...movesPastReplaced(clean, noisy, pairs));
  // Two words that pass one neighbour may both have given way to it.
  const moves = found.filter((move, index) => found.findIndex((other) => other.clean === move.clean) === index);
  if (moves.length === 0) return { pairs, moves };
  const staying = (words: string[], side: keyof Pair): number[] =>
    [...words.keys()].filter((word) => !moves.some((move) => word >= move[side] && word < move[side] + move.length));
  const [cleanLeft, noisyLeft] = [staying(clean, "clean"), staying(noisy, "noisy")];
  const rest = pairWords(
    cleanLeft.map((word) => clean[word]),
    noisyLeft.map((word) => noisy[word]),
    language,
  );
  return { pairs: rest.map((pair) => ({ clean: cleanLeft[pair.clean], noisy: noisyLeft[pair.noisy] })), moves };
}
