import type { Word } from "./words.ts";

/** A tree is each word's head, by index. This is the root's. */
export const ROOT = -1;

/** A treebank's token. The parts of a contraction share its offsets. */
export interface TreeToken {
  start: number;
  end: number;
  head: number;
}

/** From `start` up to `end`, in words. */
export interface Span {
  start: number;
  end: number;
}

/** The node and all above it. Null if the heads lead out of the sentence or in a circle. */
function pathUp(heads: readonly number[], node: number): number[] | null {
  const path: number[] = [];
  for (; node !== ROOT; node = heads[node]) if (!(node in heads) || path.push(node) > heads.length) return null;
  return path;
}

/**
 * Carries a treebank's tree to our words. A word of several tokens hangs where the highest of them does, and a token of
 * several words is headed by the first. Null if the tokens are no tree.
 */
export function headsOfWords(words: readonly Word[], tokens: readonly TreeToken[]): number[] | null {
  const heads = tokens.map((token) => token.head);
  const depths = heads.map((_, token) => pathUp(heads, token)?.length ?? 0);
  const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
  const wordOf = tokens.map((token) => words.findIndex((word) => overlap(word, token)));
  if (depths.includes(0) || wordOf.includes(-1)) return null;
  return words.map((word, index) => {
    const own = [...tokens.keys()].filter((token) => overlap(word, tokens[token]));
    const highest = own.reduce((best, token) => (depths[token] < depths[best] ? token : best));
    if (wordOf[highest] !== index) return wordOf[highest];
    return heads[highest] === ROOT ? ROOT : wordOf[heads[highest]];
  });
}

/** The subtrees that no other word interrupts, the root's left out. */
export function unbrokenSubtrees(heads: readonly number[]): Span[] {
  const below = heads.map((): number[] => []);
  for (const word of heads.keys()) for (const above of pathUp(heads, word) ?? []) below[above].push(word);
  return below
    .filter((words, top) => heads[top] !== ROOT && words.at(-1)! - words[0] === words.length - 1)
    .map((words) => ({ start: words[0], end: words[0] + words.length }));
}
