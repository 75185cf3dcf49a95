import type { Sentence } from "./sentence.ts";

// Every function here takes a correct sentence, unless it says otherwise, and words in `plain` spelling.
// An error is *sure* if the result is ungrammatical whatever was meant. When in doubt, it is not.

export type NounNumber = "singular" | "plural";

export interface NounForm {
  text: string;
  number: NounNumber;
}

/** A wrong word in lower case. One of weight 0 is offered to the user, but a study never draws it. */
export interface Replacement {
  text: string;
  weight: number;
}

/** Grammatical words of another meaning for this word's place, in lower case. An analysis takes the first few. */
export type Controls = (sentence: Sentence, word: number) => readonly string[];

/** Of `noisy` in this word's place. It need not be a word that we would have drawn. */
export type SwapTest = (sentence: Sentence, word: number, noisy: string) => boolean;

/** Articles or prepositions. */
export interface ClosedClass {
  /** Ends "No …", for a sentence that has none. */
  lacking: string;
  /** Empty if the word is not eligible. */
  confusedWith(word: string): Replacement[];
  isSure: SwapTest;
  controls: Controls;
}

/** One form of a verb for another. */
export interface VerbErrors {
  /** Ends "No …", for a sentence that has none. */
  lacking: string;
  /** Empty if the word is not eligible. */
  wrongForms(sentence: Sentence, word: number): Replacement[];
  /** Whether `noisy` is this kind of error. */
  covers: SwapTest;
  isSure: SwapTest;
  /**
   * The name of the form, such as "singular" or "participle", if the word stands where such an error can. The sentence
   * may be a noisy one with the clean one's tags, and a wrong form has a name wherever the right one has.
   */
  formAt(sentence: Sentence, word: number): string | null;
  controls: Controls;
}

export interface Spelling {
  /** The rows of letters of the usual keyboard, from the top. */
  keyboard: readonly string[];
  /** How people misspell this word, other than by a slip of the finger. None of them is a word. */
  misspellings(word: string): readonly string[];
  /** The same for two accepted spellings of one word. */
  withoutVariants(word: string): string;
}

/** A place is the index that the moved word has afterwards. */
export interface WordOrder {
  /** Where learners wrongly put this word. Empty if it is not eligible. */
  wrongPlaces(sentence: Sentence, word: number): number[];
  isSure(sentence: Sentence, word: number, place: number): boolean;
  /** Other places that are just as grammatical. */
  rightPlaces(sentence: Sentence, word: number): number[];
}

/** Articles and prepositions that are left out. */
export interface Omissions {
  isEligible(sentence: Sentence, word: number): boolean;
  isSure(sentence: Sentence, word: number): boolean;
}

/** Articles and prepositions that are put in before a word. */
export interface Additions {
  /** Empty if learners put none there. */
  wordsBefore(sentence: Sentence, word: number): Replacement[];
  /** Of `noisy` before this word. */
  isSure: SwapTest;
  /** Words that may stand there, and leave the sentence grammatical. */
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
  /** Of this noun in its other number. */
  isSureNumber(sentence: Sentence, word: number): boolean;
  /** Words that only look like nouns to a suffix rule. */
  functionWords: ReadonlySet<string>;
  nounControls: Controls;
  /** A finite verb that does not agree with its subject. */
  agreement: VerbErrors;
  /** An infinitive or a participle in another form. */
  verbForm: VerbErrors;
  spelling: Spelling;
  order: WordOrder;
  omissions: Omissions;
  additions: Additions;
  /** For a word that none of the above has controls for: an adjective, an adverb, a verb in another tense, a pronoun. */
  otherControls: Controls;
  /** Their tables are large, and only MORPHEUS needs them. */
  loadParadigms(): Promise<Paradigms>;
}
