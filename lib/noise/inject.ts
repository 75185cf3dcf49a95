import { pick, pickWeighted, type Random } from "../base/random.ts";
import { applyEdits, differenceOf, inCase, keepsWordsApart, type WordEdit } from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Change, Weighted } from "./error-rule.ts";
import type { ErrorType } from "./error-types.ts";
import { errorLabel } from "./judge.ts";
import { RULES } from "./rules/index.ts";

/** `word` is of the clean sentence. An extra word's `original`, and a missing word's `replacement`, are empty. */
export interface Injection extends Change {
  noisy: string;
  edit: WordEdit;
  /** It is ungrammatical whatever was meant. */
  isSure: boolean;
  /** The probe class. */
  label: number;
}

/**
 * Which errors to draw from: all that have a weight, as the paper does; the sure ones among them; or the plainest that
 * the sentence allows, even one that only a user is offered.
 */
export type Draw = "any" | "sure" | "plainest";

type Pool = { isSure?: true; isWeighted?: true };

/** The first that holds an error counts. */
const POOLS: Record<Draw, Pool[]> = {
  any: [{ isWeighted: true }],
  sure: [{ isSure: true, isWeighted: true }],
  plainest: [{ isSure: true, isWeighted: true }, { isSure: true }, { isWeighted: true }, {}],
};

/** By eligible word, its errors. */
function candidatesOf(sentence: Sentence, type: ErrorType, draw: Draw): Weighted<WordEdit>[][] {
  const rule = RULES[type];
  const all = sentence.words.map((_, word) => rule.edits(sentence, word));
  for (const { isSure, isWeighted } of POOLS[draw]) {
    const pool = all
      .map((edits) =>
        edits.filter(({ edit, weight }) => (!isWeighted || weight > 0) && (!isSure || rule.isSure(sentence, edit))),
      )
      .filter((edits) => edits.length > 0);
    if (pool.length > 0) return pool;
  }
  return [];
}

/** Makes one error, at a word that is drawn uniformly from the eligible ones. Null if there is none. */
export function injectError(sentence: Sentence, type: ErrorType, random: Random, draw: Draw = "any"): Injection | null {
  const candidates = candidatesOf(sentence, type, draw);
  if (candidates.length === 0) return null;
  const drawn = pickWeighted(pick(candidates, random), ({ weight }) => weight || 1, random).edit;
  const edit = inCase(sentence, drawn);
  if (!keepsWordsApart(sentence, [edit])) return null;
  const { cleanText: original, noisyText: replacement } = differenceOf(sentence, edit);
  return {
    ...{ noisy: applyEdits(sentence, [edit]), word: edit.word, original, replacement, edit },
    isSure: RULES[type].isSure(sentence, edit),
    label: errorLabel(type, original, replacement, sentence.language),
  };
}

/** Why no error of this type can be injected, or null if one can. */
export function whyIneligible(sentence: Sentence, type: ErrorType): string | null {
  const rule = RULES[type];
  return sentence.words.some((_, word) => rule.edits(sentence, word).length > 0) ? null : rule.hint(sentence.language);
}
