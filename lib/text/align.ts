import { type Known, type Move, pairWithMoves } from "./moves.ts";
import type { Pair } from "./pairing.ts";

/** The clean words from `cleanWord` up to `cleanEnd`, and the noisy ones that stand for them. */
export interface Span {
  cleanWord: number;
  cleanEnd: number;
  noisyWord: number;
  noisyEnd: number;
}

export function isWithin({ noisyWord, noisyEnd }: Span, word: number): boolean {
  return word >= noisyWord && word < noisyEnd;
}

/**
 * `clean` and `noisy` index the two words to compare. For a run of missing or extra words, those are the next word that
 * both sentences share, or else the nearest shared or replaced word. A moved run's last word is compared with itself.
 */
export interface Difference {
  kind: "replaced" | "missing" | "extra" | "moved";
  clean: number;
  noisy: number;
  cleanText: string;
  noisyText: string;
  span: Span;
}

export interface Alignment {
  /** By noisy word, the clean word that it is or replaces. Null for an extra word. */
  cleanOf: (number | null)[];
  /** In the noisy sentence's order. Empty if either sentence is, as there is then no word to compare. */
  differences: Difference[];
}

/**
 * Aligns two sentences by their longest common subsequence of words. Of the words between, one that both have has moved,
 * and the others are paired off as replacements.
 */
export function alignWords(clean: string[], noisy: string[], known: Known = {}): Alignment {
  const whole = [{ cleanWord: 0, cleanEnd: clean.length, noisyWord: 0, noisyEnd: noisy.length }];
  // A word that moves to or from the start changes two capitals, which are no errors of their own.
  const [first, second] = [clean[0], noisy[0]];
  const hasSwappedStart =
    first !== second &&
    [[first, noisy] as const, [second, clean] as const].every(
      ([word, others]) => others.includes(word?.toLowerCase()) || others.includes(word),
    );
  const uncapitalised = (word: string): string => (word === first || word === second ? word.toLowerCase() : word);
  const folded = hasSwappedStart && alignWithin(clean, noisy, whole, known, uncapitalised);
  const { cleanOf, bySpan } =
    folded && folded.bySpan[0].some(({ kind }) => kind === "moved") ? folded : alignWithin(clean, noisy, whole, known);
  return { cleanOf, differences: bySpan[0] };
}

/** The stretches of `[start, end)` that lie outside every move, on one side. */
function stretchesOf(start: number, end: number, moves: readonly Move[], side: keyof Pair): [number, number][] {
  const stretches: [number, number][] = [];
  for (let word = start; word < end; word++) {
    if (moves.some((move) => word >= move[side] && word < move[side] + move.length)) continue;
    if (stretches.at(-1)?.[1] === word) stretches.at(-1)![1]++;
    else stretches.push([word, word + 1]);
  }
  return stretches;
}

/**
 * The same, but only within each of `spans`, which are in order. The words between them go one for one. Two words are
 * equal if `spelling` makes them so.
 */
export function alignWithin(
  clean: string[],
  noisy: string[],
  spans: readonly Span[],
  { language, tags }: Known,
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
    const within = pairWithMoves(cleanKeys.slice(cleanWord, cleanEnd), noisyKeys.slice(noisyWord, noisyEnd), {
      language,
      tags: tags?.slice(cleanWord, cleanEnd),
    });
    const placed = <T extends Pair>(one: T): T => ({
      ...one,
      clean: cleanWord + one.clean,
      noisy: noisyWord + one.noisy,
    });
    for (const pair of within.pairs) pairs.push(placed(pair));
    next = { clean: cleanEnd, noisy: noisyEnd };
    return { first, end: pairs.length, moves: within.moves.map(placed) };
  });
  pairUpTo(noisy.length);

  function difference(
    kind: Difference["kind"],
    compared: Pair,
    [cleanWord, cleanEnd]: number[],
    [noisyWord, noisyEnd]: number[],
  ): Difference {
    return {
      ...{ kind, ...compared },
      cleanText: clean.slice(cleanWord, cleanEnd).join(" "),
      noisyText: noisy.slice(noisyWord, noisyEnd).join(" "),
      span: { cleanWord, cleanEnd, noisyWord, noisyEnd },
    };
  }
  const isShared = (pair: Pair): boolean => cleanKeys[pair.clean] === noisyKeys[pair.noisy];
  function differencesIn(span: Span, { first, end, moves }: (typeof ranges)[number]): Difference[] {
    const differences: Difference[] = [];
    for (let index = first; index <= end; index++) {
      const before = index > first ? pairs[index - 1] : { clean: span.cleanWord - 1, noisy: span.noisyWord - 1 };
      const pair = index < end ? pairs[index] : { clean: span.cleanEnd, noisy: span.noisyEnd };
      const compared = (): Pair => pairs.slice(index).find(isShared) ?? pairs[Math.max(index - 1, 0)];
      for (const lost of stretchesOf(before.clean + 1, pair.clean, moves, "clean"))
        differences.push(difference("missing", compared(), lost, [pair.noisy, pair.noisy]));
      for (const gained of stretchesOf(before.noisy + 1, pair.noisy, moves, "noisy"))
        differences.push(difference("extra", compared(), [pair.clean, pair.clean], gained));
      if (index < end && !isShared(pair))
        differences.push(difference("replaced", pair, [pair.clean, pair.clean + 1], [pair.noisy, pair.noisy + 1]));
    }
    for (const { clean: from, noisy: to, length } of moves) {
      const last = { clean: from + length - 1, noisy: to + length - 1 };
      differences.push(difference("moved", last, [from, from + length], [to, to + length]));
    }
    return differences.sort((a, b) => a.span.noisyWord - b.span.noisyWord);
  }

  const cleanOf: (number | null)[] = noisy.map(() => null);
  for (const pair of pairs) cleanOf[pair.noisy] = pair.clean;
  for (const move of ranges.flatMap(({ moves }) => moves))
    for (let step = 0; step < move.length; step++) cleanOf[move.noisy + step] = move.clean + step;
  return { cleanOf, bySpan: spans.map((span, index) => (pairs.length > 0 ? differencesIn(span, ranges[index]) : [])) };
}
