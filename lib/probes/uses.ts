import type { Random } from "../base/random.ts";
import type { Framed } from "../model/encoding.ts";
import type { TranslatingSetup } from "../model/translate/translating.ts";
import type { SearchedEntry } from "../noise/corpus-errors.ts";
import { type ErrorType, PAPER_TYPES } from "../noise/error-types.ts";
import { injectError } from "../noise/inject.ts";
import { probedWordOf } from "../noise/pair-errors.ts";
import { probeRuleOf } from "../noise/rules/index.ts";
import {
  applyEdits,
  differenceOf,
  keepsWordsApart,
  placeAfter,
  spliceOf,
  tagsAfter,
  type WordEdit,
} from "../text/edit.ts";
import type { Sentence } from "../text/sentence.ts";
import { plain } from "../text/spelling.ts";
import { splitWords } from "../text/words.ts";
import { exampleOf } from "./examples.ts";

/** One word of one sentence, as a calibrated probe meets it. */
export interface Use {
  type: string;
  /** The word's index in its sentence. */
  position: number;
  text: string;
  /** The text in `plain` spelling. */
  word: string;
  /** Null only for an error word that is no candidate, which no probe can flag. */
  kind: string | null;
  isWrong: boolean;
}

/** A sentence to encode, and the words to read from it. */
export interface Marked extends Framed {
  uses: Use[];
}

/** A sentence with errors, and the words that show them. The tags stay the clean words'. */
export interface Spoilt {
  noisy: Sentence;
  wrong: number[];
}

/** About the share of a training sentence's candidates that are made wrong, for the paper's types. */
const ERROR_SHARE = 0.35;
/** An error of another type disturbs more of its sentence, so it has this many words to itself. */
const WORDS_AN_ERROR = 7;

function wordUse(type: string, sentence: Sentence, position: number, isWrong: boolean): Use {
  const { text } = sentence.words[position];
  return { type, position, text, word: plain(text), kind: probeRuleOf(type).kindOf(sentence, position), isWrong };
}

/** Marks every candidate of the types. `wrong` lists the error words. Throws if the sentence is too long. */
export function markCandidates(
  sentence: Sentence,
  types: readonly string[],
  setup: TranslatingSetup,
  wrong: readonly number[] = [],
): Marked {
  const uses = types.flatMap((type) =>
    sentence.words.map((_, word) => wordUse(type, sentence, word, wrong.includes(word))),
  );
  return { ...setup.model.frame(sentence, setup.task), uses: uses.filter(({ kind }) => kind) };
}

/** Marks only the error words of the sentence that the paper's probes get. Throws as `exampleOf` does. */
export function markErrors(numbered: SearchedEntry, type: string, seed: number, setup: TranslatingSetup): Marked {
  const example = exampleOf(numbered, type, seed, setup);
  return {
    ...example,
    uses: example.labels.flatMap((label, word) => (label ? [wordUse(type, example, word, true)] : [])),
  };
}

function spoilt(clean: Sentence, edits: readonly WordEdit[]): Spoilt {
  // An edit that split or joined words would put the labels on other words.
  if (!keepsWordsApart(clean, edits)) return { noisy: clean, wrong: [] };
  const text = applyEdits(clean, edits);
  const shiftOf = (edit: WordEdit): number =>
    edits.reduce((shift, other) => shift + (other === edit ? 0 : placeAfter(other, edit.word) - edit.word), 0);
  return {
    noisy: { ...clean, text, words: splitWords(text, clean.language), tags: tagsAfter(clean, edits) },
    wrong: edits.map((edit) => probedWordOf(differenceOf(clean, edit)) + shiftOf(edit)),
  };
}

/** Several errors of each of the paper's types at once, so that one pass of the encoder teaches much. */
export function withManyErrors(clean: Sentence, random: Random): Spoilt {
  const drawn = new Map<number, WordEdit>();
  for (const type of PAPER_TYPES) {
    clean.words.forEach((_, word) => {
      if (probeRuleOf(type).kindOf(clean, word) === null || random() >= ERROR_SHARE) return;
      const injection = injectError(clean, type, random);
      if (injection) drawn.set(injection.word, injection.edit);
    });
  }
  return spoilt(clean, [...drawn.values()]);
}

/** A few errors of one type, with at least two untouched words between any two. */
export function withSomeErrors(clean: Sentence, type: ErrorType, random: Random): Spoilt {
  const edits: WordEdit[] = [];
  const areApart = (...pair: WordEdit[]): boolean => {
    const [first, second] = pair.map((edit) => spliceOf(clean, edit)).sort((a, b) => a.start - b.start);
    return second.start - first.end >= 2;
  };
  for (let draw = 0; draw < clean.words.length / WORDS_AN_ERROR; draw++) {
    const edit = injectError(clean, type, random)?.edit;
    if (edit && edits.every((other) => areApart(edit, other))) edits.push(edit);
  }
  return spoilt(clean, edits);
}
