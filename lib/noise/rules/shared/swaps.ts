import type { Replacement } from "../../../text/grammar.ts";
import { GRAMMARS } from "../../../text/grammars.ts";
import type { Sentence } from "../../../text/sentence.ts";
import type { Swap, Weighted } from "../../error-rule.ts";

export function swapsAt(word: number, texts: readonly string[]): Swap[] {
  return texts.map((text) => ({ kind: "replaced", word, text }));
}

export function weightedSwaps(word: number, replacements: readonly Replacement[]): Weighted<Swap>[] {
  return replacements.map(({ text, weight }) => ({ edit: { kind: "replaced", word, text }, weight }));
}

/** Grammatical words for a word's place, from the first class that knows of any. */
export function controlsOfWord(sentence: Sentence, word: number): Swap[] {
  const { articles, nounControls, prepositions, agreement, verbForm, otherControls } = GRAMMARS[sentence.language];
  const classes = [articles.controls, nounControls, prepositions.controls, agreement.controls, verbForm.controls];
  for (const controls of [...classes, otherControls]) {
    const texts = controls(sentence, word);
    if (texts.length > 0) return swapsAt(word, texts);
  }
  return [];
}
