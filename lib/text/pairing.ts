import { DEFAULT_LANGUAGE, type Language, WORD_LISTS } from "./languages.ts";
import { plain } from "./spelling.ts";

/** A word of each of two sentences. */
export interface Pair {
  clean: number;
  noisy: number;
}

const PAIR = 0;
const SKIP_CLEAN = 1;
const SKIP_NOISY = 2;

/** The longest common subsequence of words, with the words between paired off as replacements. */
export function pairWords(clean: string[], noisy: string[], language: Language): Pair[] {
  // Most of two sentences is a common start and end, which need no search.
  const [start, end] = commonEnds(clean, noisy);
  const middle = bestPairs(clean.slice(start, clean.length - end), noisy.slice(start, noisy.length - end), language);
  return [
    ...Array.from({ length: start }, (_, i) => ({ clean: i, noisy: i })),
    ...middle.map((pair) => ({ clean: start + pair.clean, noisy: start + pair.noisy })),
    ...Array.from({ length: end }, (_, i) => ({ clean: clean.length - end + i, noisy: noisy.length - end + i })),
  ];
}

/** The pairing with the most equal words; among those, the most replacements; among those, the most alike. */
function bestPairs(clean: string[], noisy: string[], language: Language): Pair[] {
  const replacementScore = Math.min(clean.length, noisy.length) + 1;
  const matchScore = replacementScore * (replacementScore + 1);
  const [plainClean, plainNoisy] = [clean.map(plain), noisy.map(plain)];
  const moves = clean.map(() => new Uint8Array(noisy.length));
  let below = new Float64Array(noisy.length + 1);
  for (let c = clean.length - 1; c >= 0; c--) {
    const row = new Float64Array(noisy.length + 1);
    for (let n = noisy.length - 1; n >= 0; n--) {
      const paired =
        below[n + 1] +
        (clean[c] === noisy[n] ? matchScore : replacementScore + likeness(plainClean[c], plainNoisy[n], language));
      row[n] = Math.max(paired, below[n], row[n + 1]);
      moves[c][n] = row[n] === paired ? PAIR : row[n] === below[n] ? SKIP_CLEAN : SKIP_NOISY;
    }
    below = row;
  }

  const pairs: Pair[] = [];
  for (let c = 0, n = 0; c < clean.length && n < noisy.length;) {
    const move = moves[c][n];
    if (move === PAIR) pairs.push({ clean: c, noisy: n });
    if (move !== SKIP_NOISY) c++;
    if (move !== SKIP_CLEAN) n++;
  }
  return pairs;
}

/** From 0 to 1: by spelling, or by class for the short words whose spelling says nothing. */
function likeness(a: string, b: string, language: Language): number {
  const { ARTICLES, PREPOSITIONS } = WORD_LISTS[language];
  const [start, end] = commonEnds(a, b);
  const sameClass = [ARTICLES, PREPOSITIONS].some((words) => words.has(a) && words.has(b));
  return Math.max((start + end) / Math.max(a.length, b.length), sameClass ? 0.75 : 0);
}

/** The lengths of the common start and the common end, which do not overlap. */
function commonEnds(a: ArrayLike<string>, b: ArrayLike<string>): [number, number] {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

/** By noisy word, the clean word that it matches or replaces, with no word out of its order. */
export function counterpartsInOrder(
  clean: string[],
  noisy: string[],
  language: Language = DEFAULT_LANGUAGE,
): (number | null)[] {
  const cleanOf: (number | null)[] = noisy.map(() => null);
  for (const pair of pairWords(clean, noisy, language)) cleanOf[pair.noisy] = pair.clean;
  return cleanOf;
}
