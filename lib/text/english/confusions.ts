// Counted from the test set of the CoNLL-2014 shared task (Ng et al. 2014), official-2014.combined-withalt.m2.
import type { Replacement } from "../grammar.ts";

/** The correct word, then the word that a learner wrote for it, then how often. */
export type Confusions = Readonly<Record<string, Readonly<Record<string, number>>>>;

export const ARTICLE_CONFUSIONS: Confusions = {
  a: { the: 56 },
  an: { the: 7, a: 5 },
  the: { a: 20, an: 4 },
};

export const PREPOSITION_CONFUSIONS: Confusions = {
  on: { in: 20, to: 7, for: 6, of: 6, at: 1, over: 1, by: 1, down: 1 },
  in: { at: 12, on: 11, to: 11, of: 10, for: 5, under: 3, from: 2, into: 2, before: 2, with: 1 },
  at: { under: 6, in: 5, on: 1, during: 1, to: 1 },
  from: { to: 11, in: 4, with: 2, for: 1, by: 1 },
  for: { to: 26, of: 11, in: 5, on: 3, from: 2, with: 2, at: 1, until: 1 },
  with: { for: 5, to: 4, in: 3, by: 3, over: 2, of: 1 },
  into: { on: 3, in: 1 },
  against: { of: 2 },
  throughout: { in: 1 },
  of: { for: 24, to: 16, in: 7, about: 4, from: 3, with: 2, on: 1 },
  to: { of: 15, in: 13, for: 11, by: 8, with: 6, on: 3 },
  by: { with: 4, to: 4, in: 3, for: 2, on: 1, from: 1, of: 1 },
  about: { of: 11, for: 5, in: 3, across: 2, with: 1, to: 1 },
  like: { among: 1 },
  up: { of: 1 },
};

export function confusedWith(confusions: Confusions, word: string): Replacement[] {
  if (!Object.hasOwn(confusions, word)) return [];
  return Object.entries(confusions[word]).map(([text, weight]) => ({ text, weight }));
}
