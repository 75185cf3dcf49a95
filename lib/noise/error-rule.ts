import { UserError } from "../base/errors.ts";
import type { SearchOptions, TranslatingSetup } from "../model/translate/translating.ts";
import type { WordEdit } from "../text/edit.ts";
import type { Language } from "../text/languages.ts";
import type { Sentence } from "../text/sentence.ts";

export interface Change {
  /** The error word's index, the same in both sentences. */
  word: number;
  original: string;
  replacement: string;
}

/** A sentence in which some words are replaced. */
export interface Noisy {
  text: string;
  /** In sentence order. */
  changes: Change[];
}

export type EditOf<Kind extends WordEdit["kind"]> = Extract<WordEdit, { kind: Kind }>;
export type Swap = EditOf<"replaced">;

/** One of weight 0 is offered to the user, but a study never draws it. */
export interface Weighted<Edit extends WordEdit> {
  edit: Edit;
  weight: number;
}

/** What a probe needs to know of its type. */
export interface ProbeRule {
  /** Of its probes, with class 0 for a clean word. Left out, 2. */
  classes?: number;
  /** The error's probe class. Left out, 1. */
  label?(clean: string, noisy: string, language: Language): number;
  /**
   * The key that a word shares with others of its kind in a calibration, or null if it cannot show such an error. A noisy
   * sentence comes with the clean one's tags.
   */
  kindOf(sentence: Sentence, word: number): string | null;
  /** Its words are a short list, so each can have its own calibration. */
  isClosedClass?: boolean;
  /** The word is wrong by itself, so that even the embedding can show it. */
  needsNoContext?: boolean;
}

/** All that is particular to one error type. Each `sentence` is the clean one. */
export interface ErrorRule<Edit extends WordEdit = WordEdit> extends ProbeRule {
  kind: Edit["kind"];
  /** What a study files the error under. Open classes are not spelt out, so names are few and quote no corpus. */
  nameOf(sentence: Sentence, edit: Edit): string;
  /** Grammatical changes at the same place, with their words in lower case. */
  controls(sentence: Sentence, edit: Edit): WordEdit[];
}

/** A type whose errors are drawn at random from those that a sentence can take. */
export interface DrawnRule<Edit extends WordEdit = WordEdit> extends ErrorRule<Edit> {
  /** What could go wrong at this word, with any new word in lower case. Empty if it is not eligible. */
  edits(sentence: Sentence, word: number): Weighted<Edit>[];
  /** Shown when a sentence has no eligible word. */
  hint(language: Language): string;
  covers(sentence: Sentence, edit: Edit): boolean;
  /** Of an edit that it covers: whether the result is ungrammatical whatever was meant. */
  isSure(sentence: Sentence, edit: Edit): boolean;
}

export interface SearchTarget {
  sentence: Sentence;
  /** Left out, the clean sentence's own translation. */
  reference?: string;
}

/** A type whose errors are found by translating, which is slow and needs a decoder. Only a corpus can name one. */
export interface SearchedRule extends ErrorRule<Swap> {
  /** For each target, its errors or why it could not be searched. */
  search(
    setup: TranslatingSetup,
    targets: readonly SearchTarget[],
    options: SearchOptions & { onDone?(): void },
  ): Promise<(Noisy | UserError)[]>;
}
