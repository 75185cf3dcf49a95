import * as english from "./english/words.ts";
import * as french from "./french/words.ts";

/** The little that splitting and aligning words need to know of a language. The rest is its `Grammar`. */
interface WordLists {
  ARTICLES: ReadonlySet<string>;
  PREPOSITIONS: ReadonlySet<string>;
  /** What ends a word when an apostrophe follows, as the l of "l'eau" does. */
  ELISIONS?: ReadonlySet<string>;
}

export const LANGUAGES = ["en", "fr"] as const;

/** A language that we can split, tag and corrupt. */
export type Language = (typeof LANGUAGES)[number];

export const DEFAULT_LANGUAGE: Language = "en";

export const WORD_LISTS: Record<Language, WordLists> = { en: english, fr: french };

/** Narrows a code to a language whose words we can analyse. */
export function knownLanguage(code: string | undefined): Language | undefined {
  return LANGUAGES.find((language) => language === code);
}
