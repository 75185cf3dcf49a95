import type { Sentence } from "./sentence.ts";

export type NounNumber = "singular" | "plural";

export interface NounForm {
  text: string;
  number: NounNumber;
}

/** A wrong word in lower case. One of weight 0 is offered to the user, but never drawn. */
export interface Replacement {
  text: string;
  weight: number;
}

/** Grammatical words of another meaning for this word's place, in lower case. An analysis takes the first few. */
export type Controls = (sentence: Sentence, word: number) => readonly string[];

/** Articles or prepositions. Its functions take words in `plain` spelling. */
export interface ClosedClass {
  /** Ends "No …", for a sentence that has none. */
  lacking: string;
  /** Empty if the word is not eligible. */
  confusedWith(word: string): Replacement[];
  /** Whether one member for another is wrong in any context. Left out, none is. */
  isSurelyWrong?(clean: string, noisy: string, next?: string): boolean;
  controls: Controls;
}

/** Each gives all forms of the word that a `plain` spelling belongs to, or none if it does not know the word. */
export interface Paradigms {
  verb(word: string): readonly string[];
  adjective(word: string): readonly string[];
}

/** All that making and naming errors needs to know of a language. */
export interface Grammar {
  articles: ClosedClass;
  prepositions: ClosedClass;
  /** A noun in its other number, in lower case. Null where the form would not change. */
  otherNumber(noun: string): NounForm | null;
  /** Words that only look like nouns to a suffix rule. */
  functionWords: ReadonlySet<string>;
  nounControls: Controls;
  /** Their tables are large, and only MORPHEUS needs them. */
  loadParadigms(): Promise<Paradigms>;
}
