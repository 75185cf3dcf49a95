import { UserError } from "../base/errors.ts";
import type { SearchOptions, TranslatingSetup } from "../model/translate/translating.ts";
import type { Controls, Replacement } from "../text/grammar.ts";
import type { Language } from "../text/languages.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Tag } from "../text/tags.ts";

export interface Change {
  /** The error word's index, the same in both sentences. */
  word: number;
  original: string;
  replacement: string;
}

/** A sentence with errors. */
export interface Noisy {
  text: string;
  /** In sentence order. */
  changes: Change[];
}

/** One word written for another. The clean word's tag, and the word after it, are not always known. */
export interface Swap {
  clean: string;
  noisy: string;
  language: Language;
  tag?: Tag;
  next?: string;
}

/** All that is particular to one error type. */
export interface ErrorRule {
  /** Of its probes, with class 0 for a clean word. Left out, 2. */
  classes?: number;
  /** The error's probe class. Left out, 1. */
  label?(swap: Swap): number;
  /** The key that a word shares with others of its kind in a calibration, or null if it cannot be such an error. */
  kindOf(word: string, tag: Tag, language: Language): string | null;
  /** Its words are a short list, so each can have its own calibration. */
  isClosedClass?: boolean;
  /** What a study files the error under. Open classes are not spelt out, so names are few and quote no corpus. */
  nameOf(swap: Swap): string;
  /** Grammatical words for the same place. Left out, there are none. */
  controls?: Controls;
}

/** A type whose errors are drawn at random from those that a sentence can take. */
export interface DrawnRule extends ErrorRule {
  /** What could go wrong at this word. Empty if it is not eligible. */
  replacements(sentence: Sentence, word: number): Replacement[];
  /** Shown when a sentence has no eligible word. */
  hint(language: Language): string;
  covers(swap: Swap): boolean;
  /** Whether the change is wrong in any context. Left out, none is. */
  isSurelyWrong?(swap: Swap): boolean;
}

export interface SearchTarget {
  sentence: Sentence;
  /** Left out, the clean sentence's own translation. */
  reference?: string;
}

/** A type whose errors are found by translating, which is slow and needs a decoder. Only a corpus can name one. */
export interface SearchedRule extends ErrorRule {
  /** For each target, its errors or why it could not be searched. */
  search(
    setup: TranslatingSetup,
    targets: readonly SearchTarget[],
    options: SearchOptions & { onDone?(): void },
  ): Promise<(Noisy | UserError)[]>;
}
