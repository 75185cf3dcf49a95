import { DEFAULT_LANGUAGE, type Language, WORD_LISTS } from "./languages.ts";
import { plain } from "./spelling.ts";

/**
 * `clean` and `noisy` index the two words to compare. For a run of missing or extra words, those are the next word that
 * both sentences share, or else the nearest shared or replaced word.
 */
export interface Difference {
  kind: "replaced" | "missing" | "extra" | "moved";
  clean: number;
  noisy: number;
  cleanText: string;
  noisyText: string;
}

export interface Alignment {
  /** By noisy word, the clean word that it matches or replaces. Null for an extra word. */
  cleanOf: (number | null)[];
  /** In sentence order. Empty if either sentence is, as there is then no word to compare. */
  differences: Difference[];
}

interface Pair {
  clean: number;
  noisy: number;
}

const PAIR = 0;
const SKIP_CLEAN = 1;
const SKIP_NOISY = 2;

/** The clean words from `cleanWord` up to `cleanEnd`, and the noisy ones that stand for them. */
export interface Span {
  cleanWord: number;
  cleanEnd: number;
  noisyWord: number;
  noisyEnd: number;
}

/** Aligns two sentences by their longest common subsequence of words, and pairs off the words between as replacements. */
export function alignWords(clean: string[], noisy: string[], language: Language = DEFAULT_LANGUAGE): Alignment {
  const whole = { cleanWord: 0, cleanEnd: clean.length, noisyWord: 0, noisyEnd: noisy.length };
  const { cleanOf, bySpan } = alignWithin(clean, noisy, [whole], language);
  return { cleanOf, differences: bySpan[0] };
}

/**
 * The same, but only within each of `spans`, which are in order. The words between them go one for one. Two words are
 * equal if `spelling` makes them so.
 */
export function alignWithin(
  clean: string[],
  noisy: string[],
  spans: readonly Span[],
  language: Language,
  spelling: (word: string) => string = (word) => word,
): Pick<Alignment, "cleanOf"> & { bySpan: Difference[][] } {
  const [cleanKeys, noisyKeys] = [clean.map(spelling), noisy.map(spelling)];
  const pairs: Pair[] = [];
  let next: Pair = { clean: 0, noisy: 0 };
  function pairUpTo(noisyWord: number): void {
    while (next.noisy < noisyWord) pairs.push({ clean: next.clean++, noisy: next.noisy++ });
  }
  const ranges = spans.map(({ cleanWord, cleanEnd, noisyWord, noisyEnd }) => {
    pairUpTo(noisyWord);
    const first = pairs.length;
    for (const pair of pairWords(
      cleanKeys.slice(cleanWord, cleanEnd),
      noisyKeys.slice(noisyWord, noisyEnd),
      language,
    )) {
      pairs.push({ clean: cleanWord + pair.clean, noisy: noisyWord + pair.noisy });
    }
    next = { clean: cleanEnd, noisy: noisyEnd };
    return { first, end: pairs.length };
  });
  pairUpTo(noisy.length);

  const isShared = (pair: Pair): boolean => cleanKeys[pair.clean] === noisyKeys[pair.noisy];
  function differencesIn(span: Span, { first, end }: (typeof ranges)[number]): Difference[] {
    const differences: Difference[] = [];
    for (let index = first; index <= end; index++) {
      const before = index > first ? pairs[index - 1] : { clean: span.cleanWord - 1, noisy: span.noisyWord - 1 };
      const pair = index < end ? pairs[index] : { clean: span.cleanEnd, noisy: span.noisyEnd };
      const cleanText = clean.slice(before.clean + 1, pair.clean).join(" ");
      const noisyText = noisy.slice(before.noisy + 1, pair.noisy).join(" ");
      if (cleanText || noisyText) {
        const compared = pairs.slice(index).find(isShared) ?? pairs[Math.max(index - 1, 0)];
        differences.push({ kind: cleanText ? "missing" : "extra", ...compared, cleanText, noisyText });
      }
      if (index < end && !isShared(pair)) {
        differences.push({ kind: "replaced", ...pair, cleanText: clean[pair.clean], noisyText: noisy[pair.noisy] });
      }
    }
    return differences;
  }

  const cleanOf: (number | null)[] = noisy.map(() => null);
  for (const pair of pairs) cleanOf[pair.noisy] = pair.clean;
  return { cleanOf, bySpan: spans.map((span, index) => (pairs.length > 0 ? differencesIn(span, ranges[index]) : [])) };
}

/** Most of two sentences is a common start and end, which need no search. */
function pairWords(clean: string[], noisy: string[], language: Language): Pair[] {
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
